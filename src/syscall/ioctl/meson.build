library_sources += files(
  'block.c',
  'file.c',
  'generated/ioctl.c',
  'generated/requests.c',
  'ioctl.c',
  'kernel.c',
  'names.c',
  'socket.c',
  'storage.c',
  'terminal.c',
)
