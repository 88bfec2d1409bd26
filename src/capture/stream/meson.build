library_sources += files(
  'completion.c',
  'lookahead.c',
  'merge.c',
  'pace.c',
  'queue.c',
  'ring.c',
)
