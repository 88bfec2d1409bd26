library_sources += files(
  'bpf.c',
  'generated/bpf.c',
  'generated/io_uring.c',
  'generated/perf.c',
  'generated/security.c',
  'index.c',
  'io_uring.c',
  'key.c',
  'landlock.c',
  'perf.c',
)
