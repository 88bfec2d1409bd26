library_sources += files(
  'index.c',
  'lifecycle.c',
)
