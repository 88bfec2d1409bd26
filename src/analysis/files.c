/* The files that were used, and those that were never found. */
#include <errno.h>
#include <fcntl.h>

#include "analysis/analysis.h"
#include "base/interner.h"
#include "model/descriptors.h"
#include "model/file_access.h"
#include "record/file.h"

enum use {
	USE_EXECUTED,
	USE_READ,
	USE_WRITTEN,
	USE_OPENED,
	USE_CHANGED,
	USE_CREATED,
	USE_RENAMED,
	USE_DELETED,
	USE_DENIED,
	USE_MISSING,
	USE_COUNT,
};

static const char *const use_names[USE_COUNT] = {
	"executed", "read",    "written", "opened", "changed",
	"created",  "renamed", "deleted", "denied", "missing",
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
	struct weir_analysis analysis;
	struct weir_interner texts, entries;
	struct weir_buffer states; /* by text */
	struct weir_buffer path;
	uint32_t comm; /* of the last entry */
};

/* One path of one call. */
struct access {
	struct weir_file_access file;
	const struct weir_thread *thread;
	uint32_t path, other_path;
	struct path_state *state;
};

static void add_entry(struct files *files, const struct access *access, enum use use)
{
	if (!files->comm ||
	    strcmp(weir_interner_text(&files->texts, files->comm), access->thread->comm) != 0)
		files->comm = weir_interner_add_text(&files->texts, access->thread->comm);
	const struct entry entry = {
		.use = use,
		.path = access->path,
		.pid = access->thread->pid,
		.comm = files->comm,
		.from = use == USE_RENAMED ? access->other_path : 0,
	};

	weir_interner_add(&files->entries, &entry, sizeof(entry));
}

static bool was_created(const struct files *files, const struct access *access, uint64_t flags)
{
	const struct weir_file *file = access->file.opened;
	bool from_ptrace = files->analysis.model->run->flags & WEIR_RUN_PTRACE;

	if (!(flags & O_CREAT))
		return false;
	if (flags & O_EXCL)
		return true;
	/* ptrace goes by the file's birth time, which is coarse, and which some filesystems lack.
	 */
	if ((from_ptrace || !file) && (access->state->absent || access->state->ever_found))
		return access->state->absent;
	return file && (file->flags & WEIR_FILE_CREATED);
}

static void note_open(struct files *files, const struct access *access)
{
	uint64_t flags = access->file.flags;

	if (!access->file.has_flags) {
		add_entry(files, access, USE_OPENED);
		return;
	}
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

static void note_success(struct files *files, const struct access *access)
{
	static const enum use uses[] = {
		[WEIR_PATH_EXECUTE] = USE_EXECUTED,    [WEIR_PATH_WRITE] = USE_WRITTEN,
		[WEIR_PATH_CREATE] = USE_CREATED,      [WEIR_PATH_DELETE] = USE_DELETED,
		[WEIR_PATH_RENAME_FROM] = USE_RENAMED, [WEIR_PATH_RENAME_TO] = USE_RENAMED,
		[WEIR_PATH_CHANGE] = USE_CHANGED,
	};
	enum weir_path_action action = access->file.action;
	bool moved_away = action == WEIR_PATH_RENAME_FROM && !access->file.exchanges;

	if (weir_path_action_opens(action))
		note_open(files, access);
	else if (action != WEIR_PATH_LOOK_UP && !moved_away)
		add_entry(files, access, uses[action]);
	access->state->ever_found = true;
	access->state->absent = moved_away || action == WEIR_PATH_DELETE;
}

static bool is_denial(int number)
{
	return number == EACCES || number == EPERM || number == EROFS;
}

static void note_failure(struct files *files, const struct access *access, int number)
{
	enum weir_path_action action = access->file.action;
	bool makes = action == WEIR_PATH_CREATE || action == WEIR_PATH_RENAME_TO;

	if (is_denial(number) && action != WEIR_PATH_LOOK_UP)
		add_entry(files, access, USE_DENIED);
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

/* The file may have another name by now, so this says nothing of whether the path exists. */
static void note_descriptor(struct files *files, const struct weir_item *item)
{
	struct access access = { .thread = item->thread };
	const char *path =
		weir_file_access_by_descriptor(files->analysis.model, item, &access.file);

	if (!path || (access.file.error && !is_denial(access.file.error)))
		return;
	access.path = weir_interner_add_text(&files->texts, path);
	add_entry(files, &access,
		  access.file.error			  ? USE_DENIED
		  : access.file.action == WEIR_PATH_WRITE ? USE_WRITTEN
							  : USE_CHANGED);
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	struct files *files = (struct files *)analysis;
	struct access accesses[WEIR_MOST_PATH_USES];
	uint32_t paths[WEIR_MOST_PATH_USES] = { 0 };
	size_t count = 0;

	if (item->type != WEIR_RECORD_EXIT && item->type != WEIR_RECORD_HIT)
		return NULL;
	for (; count < WEIR_MOST_PATH_USES &&
	       weir_file_access_read(analysis->model, item, count, &accesses[count].file,
				     &files->path);
	     count++) {
		if (files->path.size)
			paths[count] = weir_interner_add(&files->texts, files->path.data,
							 files->path.size);
	}
	if (!paths[0])
		note_descriptor(files, item);
	for (size_t index = 0; index < count; index++) {
		struct access *access = &accesses[index];

		if (!paths[index])
			continue;
		*access = (struct access){ access->file, item->thread, paths[index], paths[!index],
					   weir_buffer_item(&files->states, paths[index],
							    sizeof(*access->state)) };
		if (!access->state)
			return weir_error_no_memory();
		if (access->file.error)
			note_failure(files, access, access->file.error);
		else
			note_success(files, access);
	}
	return files->path.failed || files->texts.failed || files->entries.failed
		       ? weir_error_no_memory()
		       : NULL;
}

/* With a copy of its entry, which saves the sort a cache miss for each comparison. */
struct row {
	struct entry entry;
	uint32_t id;
	const char *path;
};

/* Entries are numbered in the order in which they first happened. */
static int compare_rows(const void *left, const void *right)
{
	const struct row *first = left, *second = right;

	return WEIR_COMPARE(first->entry.use, second->entry.use) ?: strcmp(first->path, second->path) ?:
	       WEIR_COMPARE(first->id, second->id);
}

enum {
	USE,
	PATH,
	FROM,
	PID,
	COMM,
	COLUMN_COUNT
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[USE] = { "use", WEIR_COLUMN_TEXT, 1, "use", -8 },
	[PATH] = { "path", WEIR_COLUMN_TEXT, 4, "path", .before = "  " },
	[FROM] = { "from", WEIR_COLUMN_TEXT, 5, .before = " <- " },
	[PID] = { "pid", WEIR_COLUMN_NUMBER, 2, "pid", 7, " " },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 3, "process", 1 - WEIR_COMM_SIZE, "  " },
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct row *row = (const struct row *)table->rows + index;
	const struct weir_interner *texts = table->context;

	cells[USE] = weir_cell_text(use_names[row->entry.use]);
	cells[PATH] = weir_cell_text(row->path);
	if (row->entry.from)
		cells[FROM] = weir_cell_text(weir_interner_text(texts, row->entry.from));
	cells[PID] = weir_cell_number(row->entry.pid);
	cells[COMM] = weir_cell_text(weir_interner_text(texts, row->entry.comm));
}

static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	struct files *files = (struct files *)analysis;
	const struct path_state *states = WEIR_BUFFER_ITEMS(&files->states, struct path_state);
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };

	for (uint32_t id = 1; id <= files->entries.count; id++) {
		const struct entry *entry = weir_interner_key(&files->entries, id, NULL);
		const struct row row = { *entry, id,
					 weir_interner_text(&files->texts, entry->path) };

		if (entry->use != USE_MISSING || !states[entry->path].ever_found)
			weir_buffer_append(&rows, &row, sizeof(row));
	}
	weir_buffer_sort(&rows, sizeof(struct row), compare_rows);
	const struct weir_table table = {
		"file",
		columns,
		COLUMN_COUNT,
		fill,
		rows.data,
		&files->texts,
		WEIR_BUFFER_COUNT(&rows, struct row),
	};
	return rows.failed ? weir_error_no_memory() : writer->write(writer, &table);
}

static struct weir_error *start(struct weir_analysis *analysis)
{
	weir_model_want_only_names(analysis->model);
	return NULL;
}

static void release(struct weir_analysis *analysis)
{
	struct files *files = (struct files *)analysis;

	weir_interner_release(&files->texts);
	weir_interner_release(&files->entries);
	weir_buffer_release(&files->states);
	weir_buffer_release(&files->path);
}

const struct weir_analysis_kind weir_files_analysis = {
	sizeof(struct files), take, report, release, .needs_descriptors = true, .start = start,
};
