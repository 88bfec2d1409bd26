library_sources += files(
  'completion.c',
  'deferral.c',
  'lookahead.c',
  'merge.c',
  'pace.c',
  'queue.c',
  'ring.c',
)
