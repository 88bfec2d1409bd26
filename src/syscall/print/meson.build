library_sources += files(
  'compound.c',
  'emit.c',
  'fields.c',
  'peek.c',
  'silent.c',
  'simple.c',
  'value.c',
)
