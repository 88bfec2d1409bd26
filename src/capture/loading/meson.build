library_sources += files(
  'excerpt.c',
  'kernel.c',
  'kernel_types.c',
  'loader.c',
  'per_cpu.c',
  'preemption.c',
  'pruning.c',
  'seeding.c',
  'verifier.c',
  'version.c',
  'warm_up.c',
)
