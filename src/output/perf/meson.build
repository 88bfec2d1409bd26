library_sources += files('container.c', 'sink.c', 'sources.c')
