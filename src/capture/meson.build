# In the order in which the folders may include each other.
subdir('process')
subdir('stream')
subdir('loading')
subdir('parking')
subdir('ptrace')
subdir('supervisor')
subdir('probes')
library_sources += files(
  'accounts.c',
  'capture.c',
  'counting.c',
  'generic_families.c',
  'opening.c',
)
