library_sources += files(
  'fields.c',
  'planner.c',
  'value.c',
)
