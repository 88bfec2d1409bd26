/* weir query: SQL over recordings. */
#include <errno.h>
#include <fcntl.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/reading.h"
#include "query/loader.h"
#include "query/rows.h"
#include "store/path.h"

struct query {
	const char *save;
	bool json, schema;
	bool damaged;
	struct weir_database database;
	struct weir_stream stream;
};

/* clang-format off */
static const struct option_row rows[] = {
	{ 0, "json", NULL, "write a JSON object for each row", SETS_FLAG(query, json) },
	{ 0, "save", "FILE", "write the database there, for other tools; SQL is then optional", SETS_TEXT(query, save) },
	{ 0, "schema", NULL, "explain the tables", SETS_FLAG(query, schema) },
	{ 0 },
};
/* clang-format on */

static const struct option_group query_options = { "Output", rows };

static struct weir_error *load_into(struct query *query, struct reading *reading,
				    struct weir_model *model, int64_t id)
{
	const struct weir_depth depth = weir_run_depth(reading->run);
	struct weir_detail detail;
	struct weir_display display = weir_display_defaults(&detail);

	weir_detail_init(&detail);
	detail.string_limit = WEIR_MIN(depth.string_limit, INT32_MAX);
	detail.fds = display.fds = depth.fds & WEIR_FD_ALL;
	detail.whole_paths = detail.ioctl_bytes = true;
	if (depth.flags & WEIR_DEPTH_WHOLES)
		detail.abbreviated = (struct weir_call_set){ 0 };
	WEIR_TRY(weir_loader_add(model, &query->database, &display, id));
	WEIR_TRY(reading_run_among_others(reading, model));
	bool damaged = weir_recording_is_damaged(reading->recording);

	query->damaged |= damaged;
	return weir_loader_describe(model, &query->database, id, reading->name, damaged);
}

static struct weir_error *load(struct query *query, const char *path, int64_t id)
{
	WEIR_CLEANUP(reading_close) struct reading reading = { 0 };
	struct weir_model *model;

	WEIR_TRY(reading_open(&reading, path));
	WEIR_TRY(weir_model_create(&model));
	struct weir_error *error = load_into(query, &reading, model, id);

	weir_sink_destroy(&model->sink);
	return error;
}

/* All else is checked first, since a file that exists is truncated. */
static struct weir_error *create_file(const char *path, const char *sql, char **recordings)
{
	WEIR_CLEANUP(weir_database_close) struct weir_database trial = { 0 };
	WEIR_AUTO_CLOSE int fd = -1;

	WEIR_TRY(weir_database_open(&trial, NULL, sql));
	for (; *recordings; recordings++) {
		WEIR_AUTO_CLOSE int recording = open(*recordings, O_PATH | O_CLOEXEC);

		if (recording < 0 && strcmp(*recordings, "-") != 0)
			return weir_error_from_errno(errno, "cannot open %s", *recordings);
		if (weir_file_is_same(recording < 0 ? STDIN_FILENO : recording, path))
			return weir_error_create("the database would overwrite its recording, %s",
						 path);
	}
	return weir_file_create(path, O_TRUNC, &fd);
}

static struct weir_error *answer(struct query *query, char **words)
{
	WEIR_TRY(options_parse(&query_command, (void *[]){ query }, &words));
	if (query->schema) {
		weir_sql_append_schema(&query->stream.buffer);
		return weir_stream_flush(&query->stream);
	}
	bool has_sql = *words && strcmp(*words, "-") != 0 && access(*words, F_OK) != 0 &&
		       (!query->save || strpbrk(*words, " \t\n"));
	const char *sql = has_sql ? *words++ : NULL;
	char *usual[] = { WEIR_DEFAULT_RECORDING, NULL };

	if (!sql && !query->save)
		return weir_error_create(
			"give a query before the recordings, such as 'SELECT name, count(*) FROM syscalls GROUP BY name'");
	words = *words ? words : usual;
	WEIR_TRY(reading_check_paths(words));
	if (query->save)
		WEIR_TRY(create_file(query->save, sql, words));
	WEIR_TRY(weir_database_open(&query->database, query->save, sql));
	for (size_t index = 0; words[index]; index++)
		WEIR_TRY(load(query, words[index], index + 1));
	WEIR_TRY(weir_database_commit(&query->database));
	return sql ? weir_rows_write(&query->database, &query->stream, query->json) : NULL;
}

static int run_query(char **words)
{
	struct query query = { .stream = { .fd = STDOUT_FILENO, .name = "standard output" } };
	struct weir_error *error = answer(&query, words);

	weir_database_close(&query.database);
	weir_buffer_release(&query.stream.buffer);
	return fail_after_output(error) ?: query.damaged ? EXIT_DAMAGED : EXIT_SUCCESS;
}

const struct command query_command = {
	.name = "query",
	.usage = "[OPTION]... SQL [FILE]...",
	.summary = "ask recordings in SQL, by default " WEIR_DEFAULT_RECORDING,
	.groups = { &query_options },
	.mixed_operands = true,
	.takes_sql = true,
	.run = run_query,
};
