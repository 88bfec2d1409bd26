/* The arguments and the result of a function whose types are known, written as those of a syscall.
 */
#include "output/text/quote.h"
#include "output/text/writer.h"

struct printer {
	struct weir_buffer *out;
	enum weir_escapes escapes;
	bool follows; /* another member or element */
};

static void put_part(const struct weir_value_part *part, void *context)
{
	struct printer *printer = context;
	struct weir_buffer *out = printer->out;
	const struct weir_hit_field field = weir_value_part_field(part);

	if (part->kind >= WEIR_PART_CLOSE_STRUCT) {
		weir_put_short(out, !part->is_cut ? "" : printer->follows ? ", ..." : "...");
		weir_put_short(out, part->kind == WEIR_PART_CLOSE_STRUCT ? "}" : "]");
		printer->follows = true;
		return;
	}
	weir_put_short(out, printer->follows ? ", " : "");
	if (part->depth && !part->is_element) {
		weir_buffer_append_text(out, part->name);
		weir_buffer_append_char(out, '=');
	}
	printer->follows = part->kind < WEIR_PART_OPEN_STRUCT;
	if (!printer->follows) {
		weir_put_short(out, part->kind == WEIR_PART_OPEN_STRUCT ? "{" : "[");
	} else if (part->kind == WEIR_PART_WORD) {
		weir_buffer_append_text(out, part->bytes);
	} else if (part->kind == WEIR_PART_TEXT) {
		weir_text_quote(out, part->bytes, part->size, printer->escapes);
		weir_put_short(out, part->is_cut ? "..." : "");
	} else if (part->kind == WEIR_PART_UNREAD && !part->number) {
		weir_put_short(out, "NULL");
	} else {
		weir_field_put_number(out, &field, &part->number);
	}
}

void weir_text_put_value(struct weir_buffer *out, const struct weir_values *values, size_t argument,
			 enum weir_escapes escapes)
{
	if (weir_value_root(values->types, argument)->flags & WEIR_NODE_UNREADABLE)
		weir_put_short(out, "<unreadable>");
	weir_values_walk(values, argument, put_part, &(struct printer){ out, escapes });
}

static void put_argument(struct weir_buffer *out, const struct weir_values *values, size_t index,
			 enum weir_escapes escapes)
{
	const struct weir_value_node *node = weir_value_root(values->types, index);
	const char *name = weir_value_name(values->types, node);
	bool is_lost = node->kind == WEIR_NODE_NONE && !(node->flags & WEIR_NODE_UNREADABLE);

	weir_buffer_append_text(out, *name ? name : "arg");
	if (!*name)
		weir_put_unsigned(out, index);
	weir_put_short(out, is_lost ? "=<optimized out>" : "=");
	weir_text_put_value(out, values, index, escapes);
}

void weir_text_put_arguments(struct weir_buffer *out, const struct weir_values *values,
			     enum weir_escapes escapes)
{
	const struct weir_value_types *types = values->types;
	size_t count = types->argument_count, first_moved = count;

	while (first_moved && weir_value_root(types, first_moved - 1)->flags & WEIR_NODE_MOVED)
		first_moved--;
	for (size_t shown = 0, next = 0, moved = first_moved; shown < count; shown++) {
		bool takes_moved =
			next == first_moved ||
			(moved < count && weir_value_root(types, moved)->length_argument <= next);

		weir_put_short(out, shown ? ", " : "");
		put_argument(out, values, takes_moved ? moved++ : next++, escapes);
	}
	if (weir_value_root(types, WEIR_THE_RESULT)->flags & WEIR_NODE_VARIADIC)
		weir_put_short(out, types->argument_count ? ", ..." : "...");
}
