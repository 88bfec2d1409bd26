library_sources += files(
  'calls.c',
  'emitter.c',
  'hit.c',
  'index.c',
  'lifecycle.c',
  'stack.c',
  'value.c',
  'writer.c',
)
