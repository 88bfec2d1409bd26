/* Looking at the current record, and at the ledger. */
#include <ctype.h>

#include "tracer/api/state.h"

const char *weir_tracer_type(const struct weir_tracer *tracer)
{
	return tracer ? tracer->lines.type : "";
}

static int need_record(struct weir_tracer *tracer)
{
	if (!tracer)
		return -ENOMEM;
	if (!*tracer->lines.type)
		return weir_api_fail(tracer, EBADFD,
				     "there is no record until weir_tracer_next has returned 1");
	return 0;
}

static int find_field(struct weir_tracer *tracer, const char *key,
		      const struct weir_json_value **field)
{
	*field = NULL;
	WEIR_API_TRY(need_record(tracer));
	if (!key)
		return weir_api_fail(tracer, EINVAL, "a field needs a key, not NULL");
	*field = weir_lines_find(&tracer->lines, key);
	if (!*field)
		return weir_api_fail(tracer, ENOENT, "this %s record has no key '%s'",
				     tracer->lines.type, key);
	return 0;
}

/* A string may spell a number too, as an address does. Leaves *integer alone on failure. */
static bool to_integer(const struct weir_lines *lines, const struct weir_json_value *field,
		       int64_t *integer)
{
	struct weir_slice text = weir_lines_bytes(lines, field);
	char digits[WEIR_NUMBER_ROOM + 1] = "";
	char *end;

	if (field->kind == WEIR_JSON_KIND_INTEGER) {
		*integer = field->integer;
		return true;
	}
	if (field->kind != WEIR_JSON_KIND_STRING || !text.size || text.size >= sizeof(digits))
		return false;
	memcpy(digits, text.start, text.size);
	bool negative = *digits == '-';

	errno = 0;
	uint64_t number = strtoull(digits + negative, &end, 0);

	if (!isdigit((unsigned char)digits[negative]) || end != digits + text.size || errno ||
	    (negative && number > (uint64_t)INT64_MIN))
		return false;
	*integer = (int64_t)(negative ? -number : number);
	return true;
}

int weir_tracer_get_integer(struct weir_tracer *tracer, const char *key, int64_t *value)
{
	const struct weir_json_value *field;

	WEIR_API_TRY(find_field(tracer, key, &field));
	if (!value)
		return weir_api_fail(tracer, EINVAL, "there is no place for the value of '%s'",
				     key);
	if (!to_integer(&tracer->lines, field, value))
		return weir_api_fail(tracer, EINVAL,
				     "'%s' is no integer; use weir_tracer_get_string", key);
	return 0;
}

static ssize_t copy_out(struct weir_tracer *tracer, struct weir_slice text, char *buffer,
			size_t size)
{
	if (buffer && text.size >= size) {
		if (size)
			*buffer = '\0';
		return weir_api_fail(tracer, ERANGE,
				     "a buffer of %zu bytes is too small; %zu are needed", size,
				     text.size + 1);
	}
	if (buffer)
		*(char *)mempcpy(buffer, text.size ? text.start : "", text.size) = '\0';
	return text.size;
}

ssize_t weir_tracer_get_string(struct weir_tracer *tracer, const char *key, char *buffer,
			       size_t size)
{
	const struct weir_json_value *field;

	WEIR_API_TRY(find_field(tracer, key, &field));
	return copy_out(tracer, weir_lines_bytes(&tracer->lines, field), buffer, size);
}

static int write_text(struct weir_tracer *tracer, struct weir_slice *text)
{
	weir_api_hide_thread(tracer, 1);
	int result = weir_api_result(tracer, weir_lines_text(&tracer->lines, text));

	weir_api_hide_thread(tracer, -1);
	return result;
}

ssize_t weir_tracer_format(struct weir_tracer *tracer, enum weir_form form, char *buffer,
			   size_t size)
{
	WEIR_API_TRY(need_record(tracer));
	if (form != WEIR_FORM_TEXT && form != WEIR_FORM_JSON)
		return weir_api_fail(tracer, EINVAL, "there is no form %d", form);
	struct weir_slice line = weir_lines_json(&tracer->lines);

	if (form == WEIR_FORM_TEXT)
		WEIR_API_TRY(write_text(tracer, &line));
	return copy_out(tracer, line, buffer, size);
}

/* The count of that name, or NULL. */
static const __u64 *find_count(const struct weir_ledger_row *row, const char *key)
{
	const struct {
		const char *key;
		const __u64 *count;
	} counts[] = {
		{ "produced", &row->produced },
		{ "delivered", &row->delivered },
		{ "filtered", &row->filtered },
		{ "gated", &row->gated },
		{ "lost", &row->lost },
		{ "truncated", &row->truncated },
		{ "condition_faults", &row->condition_faults },
	};

	for (size_t index = 0; index < WEIR_COUNT(counts); index++) {
		if (!strcmp(key, counts[index].key))
			return counts[index].count;
	}
	return NULL;
}

int weir_tracer_count(struct weir_tracer *tracer, const char *event, const char *key,
		      uint64_t *count)
{
	if (!tracer)
		return -ENOMEM;
	if (!key || !count)
		return weir_api_fail(tracer, EINVAL, "a count needs a key and a place, not NULL");
	if (!find_count(&(struct weir_ledger_row){ 0 }, key))
		return weir_api_fail(tracer, ENOENT, "the ledger has no count '%s'", key);
	if (!tracer->has_ledger)
		return weir_api_fail(tracer, EBADFD,
				     tracer->over
					     ? "the trace has ended without a ledger"
					     : "there is no ledger yet; read the trace to its end");
	const struct weir_model *model = tracer->lines.model;
	bool found = !event;
	uint64_t sum = 0;

	weir_for_each_piece(piece, (const void *)model->ledger.data) {
		if (piece->kind != WEIR_PIECE_LEDGER_ROW ||
		    piece->size < sizeof(struct weir_ledger_row) ||
		    (event ? strcmp(weir_events_name(&model->events, piece->key), event) != 0
			   : piece->key == WEIR_EVENT_SIGNAL))
			continue;
		sum += *find_count(weir_piece_data(piece), key);
		found = true;
	}
	if (!found)
		return weir_api_fail(tracer, ENOENT, "the ledger has no event '%s'", event);
	*count = sum;
	return 0;
}
