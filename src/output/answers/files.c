#include <errno.h>
#include <fcntl.h>

#include "base/interner.h"
#include "decode/call.h"
#include "decode/paths.h"
#include "output/answers/answer.h"
#include "record/file.h"

enum use {
	USE_EXECUTED,
	USE_READ,
	USE_WRITTEN,
	USE_CREATED,
	USE_RENAMED,
	USE_DELETED,
	USE_MISSING,
	USE_COUNT,
};

static const char *const use_names[USE_COUNT] = {
	"executed", "read", "written", "created", "renamed", "deleted", "missing",
};

/* The texts are ids in `texts`. */
struct entry {
	uint32_t use;
	uint32_t path;
	uint32_t pid;
	uint32_t comm;
	uint32_t from; /* the old path of what was renamed, or 0 */
};

struct path_state {
	bool ever_found;
	bool absent; /* when it was last heard of */
};

struct files {
	struct weir_answer answer;
	struct weir_interner texts, entries;
	struct weir_buffer states; /* by text */
	struct weir_buffer path;
	bool from_ptrace;
};

/* One path of one call. */
struct access {
	const struct weir_thread *thread;
	const struct weir_exit *exit;
	const struct weir_path_use *use;
	uint32_t path, other_path;
	struct path_state *state;
};

static void add_entry(struct files *files, const struct access *access, enum use use)
{
	const struct entry entry = {
		.use = use,
		.path = access->path,
		.pid = access->thread->pid,
		.comm = weir_interner_add_text(&files->texts, access->thread->comm),
		.from = use == USE_RENAMED ? access->other_path : 0,
	};

	weir_interner_add(&files->entries, &entry, sizeof(entry));
}

static bool was_created(const struct files *files, const struct access *access, uint64_t flags)
{
	const struct weir_piece *piece = weir_opened_file(access->exit);
	const struct weir_file *file = piece ? weir_piece_data(piece) : NULL;

	if (!(flags & O_CREAT))
		return false;
	if (flags & O_EXCL)
		return true;
	/* ptrace goes by the file's birth time, which is coarse, and which some filesystems lack.
	 */
	if ((files->from_ptrace || !file) && (access->state->absent || access->state->ever_found))
		return access->state->absent;
	return file && (file->flags & WEIR_FILE_CREATED);
}

static void note_open(struct files *files, const struct access *access)
{
	uint64_t flags = weir_path_open_flags(weir_thread_call(access->thread), access->use);

	/* O_TMPFILE names only the directory. */
	if ((flags & O_PATH) || (flags & O_TMPFILE) == O_TMPFILE)
		return;
	if ((flags & O_ACCMODE) != O_WRONLY)
		add_entry(files, access, USE_READ);
	if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC))
		add_entry(files, access, USE_WRITTEN);
	if (was_created(files, access, flags))
		add_entry(files, access, USE_CREATED);
}

static bool exchanges(const struct weir_enter *enter)
{
	const size_t flags_argument = 4;

	return weir_syscall_identify(enter->call.abi, enter->call.number) == WEIR_SYS_renameat2 &&
	       (enter->args[flags_argument] & RENAME_EXCHANGE);
}

static void note_success(struct files *files, const struct access *access)
{
	static const enum use uses[] = {
		[WEIR_PATH_EXECUTE] = USE_EXECUTED,    [WEIR_PATH_WRITE] = USE_WRITTEN,
		[WEIR_PATH_CREATE] = USE_CREATED,      [WEIR_PATH_DELETE] = USE_DELETED,
		[WEIR_PATH_RENAME_FROM] = USE_RENAMED, [WEIR_PATH_RENAME_TO] = USE_RENAMED,
	};
	enum weir_path_action action = access->use->action;
	bool moved_away =
		action == WEIR_PATH_RENAME_FROM && !exchanges(weir_thread_call(access->thread));

	if (weir_path_use_opens(access->use))
		note_open(files, access);
	else if (action != WEIR_PATH_LOOK_UP && !moved_away)
		add_entry(files, access, uses[action]);
	access->state->ever_found = true;
	access->state->absent = moved_away || action == WEIR_PATH_DELETE;
}

static void note_failure(struct files *files, const struct access *access, int number)
{
	enum weir_path_action action = access->use->action;
	bool makes = action == WEIR_PATH_CREATE || action == WEIR_PATH_RENAME_TO;

	/* With two paths, the error does not say which one it is about. */
	if (access->other_path)
		return;
	if (number == EEXIST || number == EISDIR || number == EINVAL || number == ENODATA)
		access->state->ever_found = true;
	if ((number == ENOENT || number == ENOTDIR) && !makes) {
		access->state->absent = true;
		add_entry(files, access, USE_MISSING);
	}
}

static struct weir_error *note(struct weir_answer *answer, const struct weir_record *record,
			       const struct weir_thread *thread)
{
	struct files *files = (struct files *)answer;
	const struct weir_exit *exit = (const void *)record;
	uint32_t paths[WEIR_MOST_PATH_USES] = { 0 };

	if (record->type == WEIR_RECORD_RUN)
		files->from_ptrace = ((const struct weir_run *)record)->flags & WEIR_RUN_PTRACE;
	if (record->type != WEIR_RECORD_EXIT || !thread || !thread->in_call)
		return NULL;
	const struct weir_enter *enter = weir_thread_call(thread);
	const struct weir_path_use *uses = weir_path_uses(enter->call.abi, enter->call.number);

	for (size_t index = 0; index < WEIR_MOST_PATH_USES && uses[index].action; index++) {
		if (weir_path_resolve(enter, exit, &uses[index], &files->path))
			paths[index] = weir_interner_add(&files->texts, files->path.data,
							 files->path.size);
	}
	for (size_t index = 0; index < WEIR_MOST_PATH_USES; index++) {
		struct access access = { thread, exit, &uses[index], paths[index], paths[!index] };

		if (!access.path)
			continue;
		access.state = weir_answer_item(&files->states, access.path, sizeof(*access.state));
		if (!access.state)
			return weir_error_no_memory();
		if (weir_result_errno(exit->result))
			note_failure(files, &access, weir_result_errno(exit->result));
		else
			note_success(files, &access);
	}
	return files->path.failed || files->texts.failed || files->entries.failed
		       ? weir_error_no_memory()
		       : NULL;
}

struct row {
	const struct entry *entry;
	const char *path;
};

/* Entries lie in the order in which they first happened. */
static int compare_rows(const void *left, const void *right)
{
	const struct row *first = left, *second = right;

	return WEIR_COMPARE(first->entry->use, second->entry->use) ?: strcmp(first->path, second->path) ?:
	       WEIR_COMPARE(first->entry, second->entry);
}

static void print_row(struct files *files, const struct row *row)
{
	struct weir_answer *answer = &files->answer;
	const struct entry *entry = row->entry;

	weir_buffer_printf(answer->out, "%-8s %7u  ", use_names[entry->use], entry->pid);
	weir_answer_put_text(answer, weir_interner_text(&files->texts, entry->comm),
			     WEIR_COMM_SIZE - 1);
	weir_buffer_append_text(answer->out, "  ");
	weir_answer_put_text(answer, row->path, 0);
	if (entry->from) {
		weir_buffer_append_text(answer->out, " <- ");
		weir_answer_put_text(answer, weir_interner_text(&files->texts, entry->from), 0);
	}
}

static void print_object(struct files *files, const struct row *row)
{
	struct weir_answer *answer = &files->answer;
	const struct entry *entry = row->entry;

	weir_buffer_printf(answer->out, "{\"type\":\"file\",\"use\":\"%s\"", use_names[entry->use]);
	weir_json_add_text(answer->out, "path", row->path);
	if (entry->from)
		weir_json_add_text(answer->out, "from",
				   weir_interner_text(&files->texts, entry->from));
	weir_answer_add_number(answer, "pid", entry->pid);
	weir_json_add_text(answer->out, "comm", weir_interner_text(&files->texts, entry->comm));
}

static struct weir_error *print(struct weir_answer *answer)
{
	struct files *files = (struct files *)answer;
	const struct path_state *states = WEIR_BUFFER_ITEMS(&files->states, struct path_state);
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };

	for (uint32_t id = 1; id <= files->entries.count; id++) {
		size_t size;
		const struct entry *entry = weir_interner_key(&files->entries, id, &size);
		const struct row row = { entry, weir_interner_text(&files->texts, entry->path) };

		if (entry->use != USE_MISSING || !states[entry->path].ever_found)
			weir_buffer_append(&rows, &row, sizeof(row));
	}
	weir_buffer_sort(&rows, sizeof(struct row), compare_rows);
	if (!answer->json)
		weir_buffer_append_text(answer->out, "use          pid  process          path\n");
	weir_for_each_item(const struct row, row, &rows) {
		(answer->json ? print_object : print_row)(files, row);
		WEIR_TRY(weir_answer_end_line(answer));
	}
	return rows.failed ? weir_error_no_memory() : NULL;
}

static void release(struct weir_answer *answer)
{
	struct files *files = (struct files *)answer;

	weir_interner_release(&files->texts);
	weir_interner_release(&files->entries);
	weir_buffer_release(&files->states);
	weir_buffer_release(&files->path);
}

struct weir_error *weir_files_sink_create(struct weir_stream *stream, bool json,
					  struct weir_sink **sink)
{
	static const struct weir_answer_kind kind = { sizeof(struct files), note, print, release };

	return weir_answer_create(&kind, stream, json, sink);
}
