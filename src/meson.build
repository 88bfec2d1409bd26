# Each folder adds to these two lists. They are in the order in which folders may include each other.
library_sources = []
library_dependencies = [dependency('threads')]
source_includes = include_directories('.')

subdir('base')
subdir('record')
subdir('bpf')
subdir('syscall')
subdir('symbol')
subdir('event')
subdir('scope')
subdir('capture')
subdir('enrich')
subdir('store')
subdir('decode')
subdir('model')
subdir('filter')
subdir('analysis')
subdir('output')
subdir('tracer')

internal_library = static_library('weir-internal', library_sources,
  include_directories: source_includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
)
internal = declare_dependency(
  link_with: internal_library,
  include_directories: source_includes,
  dependencies: library_dependencies,
)

command_sources = []
command_dependencies = [internal]
subdir('query')
subdir('why')
subdir('cli')
