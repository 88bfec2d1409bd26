/* What a stream says about an event. */
#include "event/spec.h"
#include "record/builder.h"

static const char *const role_prefixes[] = {
	[WEIR_ROLE_INSIDE] = "inside ",
	[WEIR_ROLE_FROM] = "from ",
	[WEIR_ROLE_OUTPUT] = "",
	[WEIR_ROLE_TO] = "to ",
};

void weir_spec_describe(const struct weir_spec *spec, bool can_wait, struct weir_buffer *record)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };
	const struct weir_event_info info = {
		WEIR_RECORD_HEADER(WEIR_RECORD_EVENT, info, 0),
		.event = spec->number,
		.kind = spec->kind,
		.guarantee = weir_spec_guarantee(spec, can_wait),
		.flags = weir_spec_value_flags(spec) |
			 (spec->attributes.freq ? WEIR_EVENT_FREQUENCY : 0),
		.value_size = spec->variable.size,
		.perf_type = spec->attributes.type,
		.perf_config = spec->attributes.config,
		.period = spec->attributes.sample_period ?: 1,
	};

	weir_builder_start(record, &info.header, sizeof(info));
	weir_buffer_printf(&text, "%s%s", role_prefixes[spec->role], spec->label);
	weir_builder_add(record, WEIR_PIECE_TEXT, WEIR_TEXT_NAME, text.data, text.size);
	if (*spec->subject)
		weir_builder_add_text(record, WEIR_TEXT_SYMBOL, spec->subject);
	text.size = 0;
	weir_signature_append(&spec->function.signature, &text);
	weir_buffer_append_text(&text, spec->tracepoint.format ?: "");
	if (text.size)
		weir_builder_add(record, WEIR_PIECE_TEXT, WEIR_TEXT_FORMAT, text.data, text.size);
	if (spec->values.nodes.size) {
		weir_builder_add(record, WEIR_PIECE_VALUE_TYPES, 0, spec->values.nodes.data,
				 spec->values.nodes.size);
		weir_builder_add(record, WEIR_PIECE_TEXT, WEIR_TEXT_VALUE_NAMES,
				 spec->values.names.data, spec->values.names.size);
	}
	record->failed |= text.failed;
}
