library_sources += files(
  'catalog.c',
  'condition_parser.c',
  'counter.c',
  'description.c',
  'io_uring.c',
  'layout.c',
  'lexer.c',
  'pmu.c',
  'set.c',
  'set_options.c',
  'set_patterns.c',
  'set_resolve.c',
  'spec.c',
  'tracefs.c',
  'vocabulary.c',
)
library_dependencies += dependency('libtraceevent')
