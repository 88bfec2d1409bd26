library_sources += files(
  'generated/ipc.c',
  'index.c',
  'mq.c',
  'system_v.c',
)
