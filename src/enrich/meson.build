library_sources += files(
  'enricher.c',
  'jit.c',
  'ksym.c',
  'spaces.c',
  'spots.c',
  'unwind.c',
)
