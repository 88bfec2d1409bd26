library_sources += files(
  'call.c',
  'command_line.c',
  'paths.c',
  'walker.c',
)
