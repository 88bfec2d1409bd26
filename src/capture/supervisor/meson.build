library_sources += files(
  'attach.c',
  'host.c',
  'spawn.c',
  'supervisor.c',
)
