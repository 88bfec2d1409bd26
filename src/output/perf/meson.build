library_sources += files('container.c', 'python.c', 'side_band.c', 'writer.c', 'sources.c')
