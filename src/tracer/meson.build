library_sources += files('events.c', 'pipeline.c', 'settings.c')
