# Only the command has these, so the library needs no SQLite.
command_sources += files('database.c', 'loader.c', 'rows.c', 'schema.c')
command_dependencies += dependency('sqlite3')
