library_sources += files(
  'activity.c',
  'counts.c',
  'diff/calls.c',
  'diff/diff.c',
  'diff/digest.c',
  'diff/names.c',
  'diff/processes.c',
  'files.c',
  'histogram.c',
  'io.c',
  'summary.c',
  'tree.c',
)
