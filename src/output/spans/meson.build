library_sources += files(
  'caption.c',
  'profile.c',
  'spans.c',
)
