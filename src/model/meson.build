library_sources += files(
  'events.c',
  'fields.c',
  'file_access.c',
  'frames.c',
  'function_calls.c',
  'libraries.c',
  'lives.c',
  'model.c',
  'sockets.c',
  'texts.c',
)
