library_sources += files(
  'bell.c',
  'catcher.c',
  'catchers.c',
  'cut.c',
  'helper.c',
  'output_reader.c',
  'ration.c',
  'repair.c',
  'waitlist.c',
)
