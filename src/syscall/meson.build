library_sources += files(
  'constants.c',
  'descriptor_uses.c',
  'detail.c',
  'path_uses.c',
  'pattern.c',
  'plans.c',
  'signals.c',
  'table.c',
  'type.c',
)

subdir('common')
subdir('file')
subdir('ioctl')
subdir('ipc')
subdir('kernel')
subdir('net')
subdir('netlink')
subdir('plan')
subdir('print')
subdir('process')
