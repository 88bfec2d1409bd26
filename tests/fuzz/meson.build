# One libFuzzer program for each name. scripts/fuzz builds and runs them.
option_sources = files(
  '../../src/cli/counts_options.c',
  '../../src/cli/display.c',
  '../../src/cli/display_options.c',
  '../../src/cli/message.c',
  '../../src/cli/selection_options.c',
  '../../src/cli/words.c',
)
fuzz_targets = [
  'calls',
  'events',
  'expression',
  'flags',
  'layout',
  'options',
  'recording',
]

foreach name : fuzz_targets
  executable('fuzz-' + name, name + '.c', name == 'flags' ? option_sources : [],
    dependencies: internal,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
