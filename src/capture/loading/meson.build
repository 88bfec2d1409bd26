library_sources += files(
  'excerpt.c',
  'kernel.c',
  'kernel_types.c',
  'loader.c',
  'preemption.c',
  'verifier.c',
)
