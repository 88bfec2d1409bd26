library_sources += files(
  'access.c',
  'catalog.c',
  'condition_parser.c',
  'counter.c',
  'description.c',
  'glob.c',
  'io_uring.c',
  'kinds.c',
  'layout.c',
  'lexer.c',
  'pmu.c',
  'prototype.c',
  'set.c',
  'set_options.c',
  'set_patterns.c',
  'set_resolve.c',
  'spec.c',
  'spec_lookup.c',
  'tracefs.c',
  'value_tree.c',
  'vocabulary.c',
)
library_dependencies += dependency('libtraceevent')

library_sources += custom_target(
  input: 'known_functions.txt',
  output: 'known_functions.h',
  command: [find_program('sed'), '-n', 's/^[^#].*/"&",/p', '@INPUT@'],
  capture: true,
)
