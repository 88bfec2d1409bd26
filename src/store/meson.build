library_sources += files(
  'chunk.c',
  'decoder.c',
  'definitions.c',
  'encoder.c',
  'path.c',
  'recording.c',
  'scanner.c',
  'writer.c',
)
library_dependencies += [dependency('libzstd'), dependency('zlib')]
