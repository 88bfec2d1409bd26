library_sources += files(
  'events.c',
  'fields.c',
  'frames.c',
  'libraries.c',
  'sockets.c',
  'texts.c',
)
