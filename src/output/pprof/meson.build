library_sources += files('writer.c', 'tables.c')
