library_sources += files('sequence.c', 'writer.c')
