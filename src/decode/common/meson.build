library_sources += files(
  'file.c',
  'filter.c',
  'siginfo.c',
  'signals.c',
)
