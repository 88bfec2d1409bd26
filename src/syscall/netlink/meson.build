library_sources += files(
  'bridge.c',
  'diag.c',
  'generated/diag.c',
  'generated/link.c',
  'generated/message.c',
  'generated/route.c',
  'link.c',
  'protocol.c',
  'route.c',
)
