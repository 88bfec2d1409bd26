library_sources += files(
  'dirents.c',
  'numbers.c',
  'stat.c',
  'statx.c',
  'times.c',
)
