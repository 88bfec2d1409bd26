clang = find_program('clang')
bpftool = find_program('bpftool', dirs: ['/usr/sbin', '/sbin'])
llvm_strip = find_program('llvm-strip')
multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()

bpf_with_dwarf = custom_target('weir.bpf.debug.o',
  input: 'weir.bpf.c',
  output: 'weir.bpf.debug.o',
  depfile: 'weir.bpf.d',
  command: [
    clang, '-target', 'bpf', '-mcpu=v3', '-std=gnu17', '-O2', '-g', '-Wall',
    get_option('werror') ? ['-Werror'] : [],
    '-fdebug-prefix-map=' + meson.project_build_root() + '=.',
    '-I', meson.project_source_root() / 'src', '-idirafter', '/usr/include' / multiarch,
    '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
  ],
)
bpf_object = custom_target('weir.bpf.o',
  input: bpf_with_dwarf,
  output: 'weir.bpf.o',
  command: [llvm_strip, '-g', '@INPUT@', '-o', '@OUTPUT@'],
)
library_sources += custom_target('weir.skel.h',
  input: bpf_object,
  output: 'weir.skel.h',
  command: [bpftool, 'gen', 'skeleton', '@INPUT@', 'name', 'weir_bpf'],
  capture: true,
)
library_dependencies += dependency('libbpf', version: '>= 1.1')
