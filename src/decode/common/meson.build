library_sources += files(
  'file.c',
  'siginfo.c',
)
