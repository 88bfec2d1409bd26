library_sources += files(
  'collector.c',
  'completion.c',
  'exec_image.c',
  'kernel.c',
  'loader.c',
  'merge.c',
  'proc.c',
  'queue.c',
  'ring.c',
)
