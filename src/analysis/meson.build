library_sources += files(
  'counts.c',
  'files.c',
  'histogram.c',
  'summary.c',
  'tree.c',
)
