library_sources += files(
  'generated/common.c',
  'types.c',
)
