library_sources += files(
  'addresses.c',
  'advice.c',
  'enricher.c',
  'jit.c',
  'ksym.c',
  'locks.c',
  'python.c',
  'spaces.c',
  'stack.c',
  'unwind.c',
  'waiting.c',
)
