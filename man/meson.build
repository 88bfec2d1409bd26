scdoc = find_program('scdoc', native: true, required: false)
if not scdoc.found()
  warning('scdoc is missing, so there will be no manual pages')
  subdir_done()
endif

expand = find_program('../scripts/expand_manual.py')
# Each page, and what it takes its text from.
pages = {
  'weir.1': [weir],
  'libweir.3': files('../docs/library.md', '../include/weir.h'),
  'weir-recording.5': files('../docs/recording-format.md'),
}
foreach page, sources : pages
  expanded = custom_target(page + '.scd',
    input: [page + '.scd', sources],
    output: page + '.expanded.scd',
    command: [expand, '@INPUT@'],
    capture: true,
  )
  custom_target(page,
    input: expanded,
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
  )
endforeach
