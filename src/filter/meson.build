library_sources += files(
  'backlog.c',
  'filter.c',
  'flight.c',
  'ledger.c',
  'limit.c',
  'matcher.c',
  'paths.c',
  'rules.c',
  'tee.c',
)
