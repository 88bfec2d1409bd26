library_sources += files('formats.c')

# What the formats share.
subdir('encoding')
subdir('spans')

subdir('folded')
subdir('html')
subdir('json')
subdir('perf')
subdir('perfetto')
subdir('pprof')
subdir('table')
subdir('text')
