library_sources += files(
  'condition_parser.c',
  'layout.c',
  'lexer.c',
  'vocabulary.c',
)
library_dependencies += dependency('libtraceevent')
