libweir(3)

# NAME

libweir - trace syscalls, functions, variables and perf events from a program

# SYNOPSIS

*#include <weir.h>*

cc program.c $(pkg-config --cflags --libs weir)

# DESCRIPTION

; include library.md

# FUNCTIONS

; include weir.h

# SEE ALSO

*weir*(1), *weir-recording*(5)

The examples, and the pages that are named above, are in _share/doc/weir_, below the prefix where
weir is installed.
