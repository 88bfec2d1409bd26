library_sources += files(
  'calls.c',
  'emitter.c',
  'hit.c',
  'lifecycle.c',
  'sink.c',
  'stack.c',
  'value.c',
)
