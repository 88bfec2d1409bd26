library_sources += files(
  'condition_parser.c',
  'lexer.c',
  'vocabulary.c',
)
library_dependencies += dependency('libtraceevent')
