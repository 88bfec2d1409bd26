library_sources += files(
  'answer.c',
  'files.c',
  'histogram.c',
  'summary.c',
  'tally.c',
  'tree.c',
)
