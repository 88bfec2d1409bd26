library_sources += files(
  'ration.c',
)
