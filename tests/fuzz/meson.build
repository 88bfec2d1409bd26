# One libFuzzer program for each name. scripts/fuzz builds and runs them.
fuzz_targets = [
  'calls',
  'events',
  'expression',
  'layout',
  'options',
  'recording',
]

foreach name : fuzz_targets
  executable('fuzz-' + name, name + '.c', dependencies: internal, link_args: '-fsanitize=fuzzer')
endforeach
