library_sources += files(
  'bpf.c',
  'io_uring.c',
  'perf.c',
  'security.c',
)
