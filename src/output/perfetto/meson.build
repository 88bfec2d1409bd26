library_sources += files('sequence.c', 'sink.c')
