# One cmocka program for each file in unit/. test_unit.py runs them and counts their cases.
unit_tests = [
  'answers',
  'base',
  'condition',
  'events',
  'exports',
  'filter',
  'self_watch',
  'store',
  'symbol',
  'writers',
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
  alias_target('unit-tests', programs)
endif

if get_option('fuzz')
  subdir('fuzz')
endif
