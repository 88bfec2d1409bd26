library_sources += files(
  'counts.c',
  'events.c',
  'frames.c',
  'selection.c',
  'texts.c',
  'threads.c',
)

subdir('json')
subdir('text')
