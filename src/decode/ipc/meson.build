library_sources += files(
  'system_v.c',
)
