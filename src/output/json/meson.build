library_sources += files(
  'calls.c',
  'emitter.c',
  'lifecycle.c',
  'sink.c',
  'value.c',
)
