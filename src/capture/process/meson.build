library_sources += files(
  'collector.c',
  'command.c',
  'exec_image.c',
  'pids.c',
  'proc.c',
  'socket.c',
)
