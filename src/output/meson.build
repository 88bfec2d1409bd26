library_sources += files(
  'caption.c',
  'counts.c',
  'events.c',
  'fields.c',
  'folded.c',
  'formats.c',
  'frames.c',
  'gzip.c',
  'libraries.c',
  'openings.c',
  'printable.c',
  'profile.c',
  'protobuf.c',
  'selection.c',
  'spans.c',
  'texts.c',
  'threads.c',
  'totals.c',
)

subdir('answers')
subdir('html')
subdir('json')
subdir('perf')
subdir('perfetto')
subdir('pprof')
subdir('text')
