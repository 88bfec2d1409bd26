library_sources += files(
  'excerpt.c',
  'kernel.c',
  'kernel_types.c',
  'loader.c',
  'preemption.c',
  'seeding.c',
  'verifier.c',
  'version.c',
)
