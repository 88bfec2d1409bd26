library_sources += files('events.c', 'frames.c', 'texts.c')
