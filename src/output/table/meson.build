library_sources += files('answer.c', 'json.c', 'text.c', 'totals.c')
