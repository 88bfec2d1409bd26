library_sources += files(
  'buffer.c',
  'error.c',
  'map.c',
  'stream.c',
  'suggest.c',
  'units.c',
)
