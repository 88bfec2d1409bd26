library_sources += files(
  'call.c',
  'command_line.c',
  'messages.c',
  'paths.c',
  'walker.c',
)
