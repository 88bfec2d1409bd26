library_sources += files(
  'compound.c',
  'file.c',
  'filter.c',
  'siginfo.c',
  'signals.c',
)
