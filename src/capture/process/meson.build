library_sources += files(
  'collector.c',
  'command.c',
  'exec_image.c',
  'family.c',
  'pids.c',
  'proc.c',
  'python.c',
  'refusal.c',
  'socket.c',
  'state.c',
  'status.c',
  'x86.c',
)
