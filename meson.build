project('weir', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DWEIR_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)

# The start pays for each page of tables that holds a pointer. So tables get no padding, equal
# types are one object, and relocations are listed as bitmaps.
add_project_arguments(
  cc.get_supported_arguments('-malign-data=abi', '-fmerge-all-constants'), language: 'c')
add_project_link_arguments('-Wl,-z,pack-relative-relocs', language: 'c')

subdir('src')
weir = executable('weir', command_sources, dependencies: command_dependencies, install: true)

libweir = both_libraries('weir', api_sources,
  include_directories: 'include',
  dependencies: internal,
  gnu_symbol_visibility: 'hidden',
  # libbpf keeps a pointer to the library's function for its messages, so it stays loaded.
  link_args: ['-Wl,--version-script=' + api_version_script, '-Wl,-z,nodelete'],
  link_depends: api_version_script,
  version: '1.0.0',
  install: true,
)
install_headers('include/weir.h')
# Requires.private would make users of the shared library install these libraries' headers.
import('pkgconfig').generate(
  name: 'libweir',
  filebase: 'weir',
  description: 'Lossless tracing of syscalls, functions, watchpoints and samples on Linux',
  libraries: ['-L${libdir}', '-lweir'],
  libraries_private: [
    '-lbpf', '-ldw', '-lelf', '-ltraceevent', '-lzstd', '-lz', '-liberty', '-pthread',
  ],
)

datadir = get_option('datadir')
install_data('completions/weir.bash', rename: 'weir', install_dir: datadir / 'bash-completion/completions')
install_data('completions/weir.zsh', rename: '_weir', install_dir: datadir / 'zsh/site-functions')
install_data('completions/weir.fish', install_dir: datadir / 'fish/vendor_completions.d')
install_subdir('docs', install_dir: datadir / 'doc/weir', strip_directory: true)
install_subdir('examples', install_dir: datadir / 'doc/weir')

subdir('man')
subdir('tests')
