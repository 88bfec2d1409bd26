/*
 * What has happened to the address spaces of the traced processes, in order. Stacks are unwound
 * later than they are taken, when the process may be gone and its files rebuilt, so each file is
 * opened as soon as it is mapped, by a thread of the journal's own. Nothing stops the process for
 * that, so the thread has real-time priority where it can get it. Any thread may call these.
 */
#pragma once

#include "base/buffer.h"
#include "symbol/module.h"

struct weir_journal;

enum weir_change_kind {
	WEIR_CHANGE_MAP,  /* code is mapped, in place of whatever was there */
	WEIR_CHANGE_FORK, /* the process starts with its parent's mappings */
	WEIR_CHANGE_EXEC, /* the process loses all its mappings */
	WEIR_CHANGE_EXIT, /* a thread has exited, or the kernel has stopped reporting on it */
};

struct weir_change {
	enum weir_change_kind kind;
	uint64_t time;
	pid_t pid;
	pid_t parent; /* with FORK; the rest is for MAP */
	uint64_t start;
	uint64_t size;
	uint64_t offset;
	char *path;		    /* empty for anonymous memory */
	struct weir_module *module; /* or NULL */
	bool is_unreadable;	    /* it is a file on disk, and yet there is no module */
};

struct weir_error *weir_journal_create(struct weir_journal **result);
/* Every change that was taken must have been released. */
void weir_journal_destroy(struct weir_journal *journal);

/* From now on it adds to that eventfd as changes pile up, so that they get taken. */
void weir_journal_set_bell(struct weir_journal *journal, int fd);
/* Has the reader of the stream come back once more. */
void weir_journal_ring(struct weir_journal *journal);
/* The reader is going to sleep, so the next exit rings too. */
void weir_journal_note_idle(struct weir_journal *journal);

/* Follows the children too. Unless it is `running`, the process has yet to call execve. */
void weir_journal_follow(struct weir_journal *journal, pid_t pid, bool running);
/* For a process that the kernel has stopped reporting on, as it does at a setuid exec. */
void weir_journal_follow_again(struct weir_journal *journal, pid_t pid, uint64_t time);
/*
 * The caller will do that, so the journal does not by itself. The probes of events know such a
 * process by its having no perf events left.
 */
void weir_journal_expect_follow_again(struct weir_journal *journal);
void weir_journal_follow_all(struct weir_journal *journal);
/*
 * Notes what the process has mapped now, as if it were at `time`. Does nothing while the kernel is
 * known to report every change, which takes permission for perf events.
 */
void weir_journal_scan(struct weir_journal *journal, pid_t pid, uint64_t time);
/* The same for a process on which the kernel is not known to report. */
void weir_journal_scan_unreported(struct weir_journal *journal, pid_t pid, uint64_t time);
/* Opens the files that have been mapped so far. */
void weir_journal_catch_up(struct weir_journal *journal);

/* The process's /tmp/perf-PID.map, for the caller to close, or -1. */
int weir_journal_open_perf_map(struct weir_journal *journal, pid_t pid);
/* Drops what is kept of a process that has ended. */
void weir_journal_forget(struct weir_journal *journal, pid_t pid);

/* Takes the oldest change, unless it is later than `until`. */
bool weir_journal_take(struct weir_journal *journal, uint64_t until, struct weir_change *change);
void weir_journal_release_change(struct weir_journal *journal, struct weir_change *change);
