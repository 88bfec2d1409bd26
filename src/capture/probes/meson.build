library_sources += files(
  'account.c',
  'breakpoints.c',
  'control.c',
  'io_uring.c',
  'programs.c',
  'rules.c',
  'server.c',
  'sites.c',
  'source.c',
  'sweep.c',
  'taps.c',
  'uprobes.c',
)
