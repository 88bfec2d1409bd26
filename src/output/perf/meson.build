library_sources += files('container.c', 'side_band.c', 'writer.c', 'sources.c')
