library_sources += files(
  'aio.c',
  'dirents.c',
  'handles.c',
  'ioctl_arguments.c',
  'ioctl_names.c',
  'members.c',
  'mount.c',
  'numbers.c',
  'stat.c',
  'terminal.c',
  'times.c',
)
