library_sources += files('aggregator.c', 'block.c', 'writer.c')

library_sources += custom_target('page',
  input: 'page/page.html',
  output: 'page.c',
  depfile: 'page.d',
  command: [find_program(meson.project_source_root() / 'scripts/embed_page.py'),
            '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)
