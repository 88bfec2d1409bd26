library_sources += files('events.c', 'pipeline.c', 'settings.c', 'target.c')

# The command does not use these.
api_sources = files(
  'api/events.c',
  'api/gates.c',
  'api/lines.c',
  'api/reading.c',
  'api/record.c',
  'api/target.c',
  'api/tracer.c',
)
api_version_script = meson.current_source_dir() / 'api/libweir.map'
