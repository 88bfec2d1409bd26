# One libFuzzer program for each name. scripts/fuzz builds and runs them.
option_sources = files(
  '../../src/cli/counts_options.c',
  '../../src/cli/display.c',
  '../../src/cli/display_options.c',
  '../../src/cli/message.c',
  '../../src/cli/options.c',
  '../../src/cli/selection_options.c',
  '../../src/cli/words.c',
)
further_sources = {
  'flags': option_sources,
  'recording': files('../../src/tracer/api/lines.c'),
}
fuzz_targets = [
  'calls',
  'events',
  'expression',
  'flags',
  'jit',
  'layout',
  'options',
  'python',
  'recording',
]

foreach name : fuzz_targets
  executable('fuzz-' + name, name + '.c', further_sources.get(name, []),
    dependencies: internal,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
