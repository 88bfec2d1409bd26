library_sources += files(
  'counts.c',
  'events.c',
  'fields.c',
  'formats.c',
  'frames.c',
  'selection.c',
  'texts.c',
  'threads.c',
)

subdir('answers')
subdir('json')
subdir('text')
