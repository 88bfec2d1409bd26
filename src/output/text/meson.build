library_sources += files(
  'calls.c',
  'describe.c',
  'emitter.c',
  'format.c',
  'lifecycle.c',
  'line.c',
  'quote.c',
  'sink.c',
)
