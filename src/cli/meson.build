command_sources = files(
  'counts_options.c',
  'display.c',
  'display_options.c',
  'selection_options.c',
  'trace.c',
  'words.c',
)
static_library('weir-commands', command_sources, dependencies: internal)
