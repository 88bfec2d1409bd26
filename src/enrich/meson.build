library_sources += files(
  'addresses.c',
  'enricher.c',
  'jit.c',
  'ksym.c',
  'spaces.c',
  'stack.c',
  'unwind.c',
  'waiting.c',
)
