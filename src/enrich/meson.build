library_sources += files(
  'enricher.c',
  'jit.c',
  'kallsyms.c',
  'spaces.c',
  'spots.c',
  'unwind.c',
)
