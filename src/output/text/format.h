/* The text of single items, for those that want it apart from a whole trace. */
#pragma once

#include "model/model.h"
#include "output/display.h"

struct weir_text_formatter;

/* With `bare`, an item has one line, without a stack, a dump or the arrow of a function's call. */
struct weir_error *weir_text_formatter_create(struct weir_model *model,
					      const struct weir_display *display, bool bare,
					      struct weir_text_formatter **result);
void weir_text_formatter_destroy(struct weir_text_formatter *formatter);

/*
 * Returns whole lines without a pid, which are valid until the next call. An EXIT and UNFINISHED
 * give all of their call, and an ENTER announces it. Most items about the whole run have no text.
 */
const struct weir_buffer *weir_text_format(struct weir_text_formatter *formatter,
					   const struct weir_item *item);
