library_sources += files(
  'attribute.c',
  'list.c',
  'message.c',
  'value.c',
)
