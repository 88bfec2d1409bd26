library_sources += files(
  'clone.c',
  'credentials.c',
  'futex.c',
  'memory.c',
  'notes.c',
  'restart.c',
  'scheduling.c',
  'signals.c',
  'system.c',
  'thread.c',
  'wait.c',
)
