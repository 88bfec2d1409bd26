library_sources += files(
  'restart.c',
)
