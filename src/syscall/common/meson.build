library_sources += files(
  'file.c',
  'filter.c',
  'generated/common.c',
  'generated/filter.c',
  'members.c',
  'notes.c',
  'siginfo.c',
  'sigset.c',
  'types.c',
)
