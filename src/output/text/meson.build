library_sources += files(
  'calls.c',
  'describe.c',
  'emitter.c',
  'format.c',
  'hit.c',
  'lifecycle.c',
  'line.c',
  'quote.c',
  'stack.c',
  'values.c',
  'writer.c',
)
