library_sources += files(
  'address.c',
  'control.c',
  'message.c',
  'number.c',
  'option.c',
  'payload.c',
  'poll.c',
)
