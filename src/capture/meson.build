library_sources += files(
  'kernel.c',
  'loader.c',
  'queue.c',
)
