library_sources += files(
  'address.c',
  'generated/option.c',
  'generated/poll.c',
  'generated/socket.c',
  'index.c',
  'level.c',
  'message.c',
  'poll.c',
  'socket.c',
  'subcalls.c',
)
