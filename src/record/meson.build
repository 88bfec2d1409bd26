library_sources += files(
  'builder.c',
  'file.c',
  'zone.c',
)
