library_sources += files(
  'stat.c',
)
