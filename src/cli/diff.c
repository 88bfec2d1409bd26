/* weir diff: what differs between two runs. */
#include "analysis/diff/diff.h"

#include "cli/commands.h"
#include "cli/reading.h"
#include "output/table/writer.h"

enum {
	MOST_OF_A_KIND = 10,
	/* As for diff(1). */
	EXIT_DIFFERENT = 1,
	EXIT_TROUBLE = 2,
};

struct diff {
	struct weir_table_writer writer;
	struct weir_stream stream;
	bool json, all;
	bool damaged;
	struct weir_model *models[2];
	const struct weir_digest *digests[2];
};

/* clang-format off */
static const struct option_row rows[] = {
	{ 'a', "all", NULL, "list all differences, and not only the first ten of each kind", SETS_FLAG(diff, all) },
	{ 0, "json", NULL, "write all differences as JSON Lines", SETS_FLAG(diff, json) },
	{ 0 },
};
/* clang-format on */

static const struct option_group diff_options = { "Output", rows };

static struct weir_error *write_table(struct weir_table_writer *writer,
				      const struct weir_table *table)
{
	struct diff *diff = (struct diff *)writer;

	WEIR_TRY(
		(diff->json ? weir_table_write_json : weir_table_write_text)(table, &diff->stream));
	return weir_stream_flush(&diff->stream);
}

static struct weir_error *digest(struct diff *diff, size_t side, const char *path)
{
	WEIR_CLEANUP(reading_close) struct reading reading = { 0 };

	WEIR_TRY(reading_open(&reading, path));
	WEIR_TRY(weir_model_create(&diff->models[side]));
	WEIR_TRY(weir_digest_add(diff->models[side], &diff->digests[side]));
	WEIR_TRY(reading_run_among_others(&reading, diff->models[side]));
	diff->damaged |= weir_recording_is_damaged(reading.recording);
	if (!diff->digests[side]->order)
		return weir_error_create("%s has no syscalls to compare; record with -e syscall",
					 reading.name);
	return NULL;
}

static struct weir_error *compare(struct diff *diff, char **words, size_t *count)
{
	WEIR_TRY(options_parse(&diff_command, (void *[]){ diff }, &words));
	if (!words[0] || !words[1] || words[2])
		return weir_error_create(
			"give two recordings: one of a run that works, and one of a run that fails");
	WEIR_TRY(reading_check_paths(words));
	for (size_t side = 0; side < WEIR_COUNT(diff->models); side++)
		WEIR_TRY(digest(diff, side, words[side]));
	return weir_diff(diff->digests[0], diff->digests[1],
			 diff->json || diff->all ? 0 : MOST_OF_A_KIND, &diff->writer, count);
}

static int run_diff(char **words)
{
	struct diff diff = { { write_table }, { .fd = STDOUT_FILENO, .name = "standard output" } };
	size_t count = 0;
	struct weir_error *error = compare(&diff, words, &count);

	for (size_t side = 0; side < WEIR_COUNT(diff.models); side++)
		weir_sink_destroy(diff.models[side] ? &diff.models[side]->sink : NULL);
	weir_buffer_release(&diff.stream.buffer);
	if (fail_after_output(error) || diff.damaged)
		return EXIT_TROUBLE;
	return count ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

const struct command diff_command = {
	.name = "diff",
	.usage = "[OPTION]... GOOD BAD",
	.summary = "compare two recordings, and list the likeliest cause first",
	.groups = { &diff_options },
	.mixed_operands = true,
	.run = run_diff,
};
