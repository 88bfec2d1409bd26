weir(1)

# NAME

weir - trace syscalls, functions, variables and perf events, and lose none silently

# SYNOPSIS

*weir* *trace*|*record*|*stat*|*top* [_OPTION_]... _TARGET_

*weir watch* _EXPR_ [_OPTION_]... _TARGET_

*weir why* [_OPTION_]... *-p* _PID_

*weir report* [_OPTION_]... [_FILE_]

*weir diff* [_OPTION_]... _GOOD_ _BAD_

*weir query* [_OPTION_]... _SQL_ [_FILE_]...

*weir list* [_PATTERN_]

*weir doctor*

# DESCRIPTION

weir prints syscalls as *strace*(1) does, and puts function calls, watchpoints, samples and
tracepoints on the same timeline. _TARGET_ is a command, after *--* if need be; *-p* _PID_; or one
of *--cgroup*, *--unit*, *--container* and *--all*.
*trace* follows children and threads only with *-f*. The other commands always do. Called through a
link named *strace*, weir is *weir trace*.

When the buffer is full, weir holds the traced thread until there is room, and shows that pause in
the trace. Events that can fire in an interrupt cannot wait, so they are dropped and counted. Every
run ends with a ledger: for each event, produced = delivered + filtered + gated + lost. It is printed
after any loss, and with *--ledger*.

As root on Linux 6.1 or later, weir captures with BPF. Otherwise it captures syscalls with
*ptrace*(2), at the speed of strace. *weir doctor* says what works on the machine.

Output goes to the file of *-o*, or else to standard error; for *report*, to standard output. weir's
own messages go to standard error, and start with "weir: ".

# COMMANDS

A long option may be cut to any unique start. Sizes take K, M and G, and times ns, us, ms, s and m.

; include weir

# EVENTS

*syscall*, *syscall:*_SET_
	Syscalls: all, or a set such as *fsync*, *%net* or *read,write*. Lossless.

*call:*_FUNC_, *call:*_LIBRARY_*:*_FUNC_
	Each call of a function, with its arguments, result and duration. Lossless.

*entry:*_FUNC_
	Each call of a function, with its arguments only, which costs less. Lossless.

*break:*_FUNC_
	Each entry of a function, seen by a debug register. Lossless.

*usdt:*[_LIBRARY_*:*]_PROVIDER_*:*_NAME_
	Each hit of a static probe, with its arguments. Lossless. Types may follow this and a
	function, as in *call:getenv(str) -> str*.

*watch:*_EXPR_, *mem:*_ADDRESS_[*/*_SIZE_][*:*_ACCESS_]
	Each write to a variable, with the old and the new value. Lossless.

*cpu-clock*, *cycles*, *page-faults*, *sched:sched_switch*, ...
	Counters and tracepoints, spelled as for *perf*(1). Counted.

*io_uring*
	Each operation, with its arguments, result and duration. Counted.

Any event can be followed by *if* and a C expression, which runs in the kernel. It can use *arg0* to
*arg5*, *ret*, *errno*, *duration*, *pid*, *tid*, *cpu*, *comm*, registers such as *$rdi*, the fields
of a tracepoint, and for a watch *value* and *old*. While it is false there is no record, no signal
and no count against *--limit*.

*--inside*, and *--from* with *--to*, each make a gate. A gate is a counter in the kernel, and events
are recorded only while it is above 0, so gates nest and recurse.

# EXIT STATUS

weir ends as the command did: with its exit status, or of its signal. It exits with 1 when it fails
itself, and with 0 after a report, or when an attached process has ended. A report of a damaged
recording has all that could be read, and exits with 3, as does a query. *diff* exits with 0 if nothing differs, 1 if
something does, and 2 for trouble. *why* exits with 3 if it finds a deadlock.

# ENVIRONMENT

*NO_COLOR*, *TERM*
	Output to a terminal has colour, unless the first is set or the second is "dumb".

*DEBUGINFOD_URLS*
	Servers from which the debug files that stacks and probes need are downloaded.

*DEBUGINFOD_CACHE_PATH*, *XDG_CACHE_HOME*
	Where downloaded debug files are kept.

*SUDO_UID*, *SUDO_GID*
	When root runs weir, the files that it creates go to this user and group.

# FILES

Every file that weir creates has mode 0600, since a trace holds what the program read and wrote.
An output that exists keeps its mode and owner.

_trace.weir_
	The default recording. The one before becomes _trace.weir.old_.

# EXAMPLES

The files that a build fails to open:

	weir trace -f -Z -e openat make

Why a process hangs, with whole stacks:

	weir why -k -p 4711

Who makes a variable negative:

	weir watch balance --if 'value < 0' ./bank

Slow syncs and samples of a running server, as a page:

	weir record -g -e cpu-clock -e 'syscall:fsync if duration > 10ms' -p 4711++
weir report --format=html -o report.html

Where the time of slow requests went, and who held them up:

	weir record --waits -e call:handle -p 4711++
weir report --explain='call:handle if duration > 8ms'

# SEE ALSO

*libweir*(3), *weir-recording*(5), *perf*(1), *strace*(1)

The full manual is in _share/doc/weir_, below the prefix where weir is installed.
