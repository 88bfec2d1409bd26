library_sources += files(
  'condition_parser.c',
  'counter.c',
  'layout.c',
  'lexer.c',
  'pmu.c',
  'set.c',
  'spec.c',
  'tracefs.c',
  'vocabulary.c',
)
library_dependencies += dependency('libtraceevent')
