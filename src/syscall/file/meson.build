library_sources += files(
  'attributes.c',
  'fcntl.c',
  'generated/file.c',
  'index.c',
  'io.c',
  'names.c',
  'notify.c',
  'open.c',
  'stat.c',
  'xattr.c',
)
