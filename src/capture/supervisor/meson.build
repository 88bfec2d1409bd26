library_sources += files(
  'attach.c',
  'host.c',
  'scope.c',
  'spawn.c',
  'supervisor.c',
)
