library_sources += files(
  'buffer.c',
  'error.c',
  'file.c',
  'interner.c',
  'map.c',
  'parameters.c',
  'proc.c',
  'stream.c',
  'suggest.c',
  'units.c',
)
