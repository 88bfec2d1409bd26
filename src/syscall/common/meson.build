library_sources += files(
  'filter.c',
  'generated/common.c',
  'generated/filter.c',
  'types.c',
)
