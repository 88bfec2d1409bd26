library_sources += files(
  'container.c',
  'hierarchy.c',
  'inquiry.c',
  'scope.c',
  'unit.c',
)
