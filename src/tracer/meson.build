library_sources += files('pipeline.c', 'settings.c')
