clang = find_program('clang')
bpftool = find_program('bpftool', dirs: ['/usr/sbin', '/sbin'])
llvm_strip = find_program('llvm-strip')
multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()

foreach name, skeleton : {'weir': 'weir_bpf', 'events': 'weir_event_bpf', 'ksym': 'weir_ksym_bpf'}
  bpf_with_dwarf = custom_target(name + '.bpf.debug.o',
    input: name + '.bpf.c',
    output: name + '.bpf.debug.o',
    depfile: name + '.bpf.d',
    command: [
      clang, '-target', 'bpf', '-mcpu=v3', '-std=gnu17', '-O2', '-g', '-Wall',
      get_option('werror') ? ['-Werror'] : [],
      '-fdebug-prefix-map=' + meson.project_build_root() + '=.',
      '-I', meson.project_source_root() / 'src', '-idirafter', '/usr/include' / multiarch,
      '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
    ],
  )
  bpf_object = custom_target(name + '.bpf.o',
    input: bpf_with_dwarf,
    output: name + '.bpf.o',
    command: [llvm_strip, '-g', '@INPUT@', '-o', '@OUTPUT@'],
  )
  library_sources += custom_target(name + '.skel.h',
    input: bpf_object,
    output: name + '.skel.h',
    command: [bpftool, 'gen', 'skeleton', '@INPUT@', 'name', skeleton],
    capture: true,
  )
endforeach
library_dependencies += dependency('libbpf', version: '>= 1.1')
