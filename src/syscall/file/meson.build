library_sources += files(
  'index.c',
  'io.c',
  'stat.c',
)
