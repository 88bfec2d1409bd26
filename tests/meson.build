# One cmocka program for each file in unit/. test_unit.py runs them and counts their cases.
unit_tests = [
  'accounts',
  'answers',
  'base',
  'condition',
  'events',
  'exports',
  'filter',
  'kernel_types',
  'mark',
  'merge',
  'pruning',
  'ration',
  'store',
  'symbol',
  'version',
  'writers',
]

# These see only the public header and the shared library.
library_tests = [
  'library_errors',
  'library_events',
  'library_host',
  'library_reading',
]

cmocka = dependency('cmocka', required: false)
if cmocka.found()
  programs = []
  foreach name : unit_tests
    programs += executable('unit-' + name, 'unit' / name + '.c',
      dependencies: [internal, cmocka],
      build_by_default: false,
    )
  endforeach
  foreach name : library_tests
    programs += executable('unit-' + name, 'unit' / name + '.c',
      include_directories: '../include',
      link_with: libweir.get_shared_lib(),
      dependencies: [cmocka, dependency('threads')],
      build_by_default: false,
    )
  endforeach
  alias_target('unit-tests', programs)
endif

if get_option('fuzz')
  subdir('fuzz')
endif
