library_sources += files('sink.c', 'tables.c')
