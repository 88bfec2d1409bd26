library_sources += files(
  'index.c',
)
