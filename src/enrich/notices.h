/* Adds a NOTICE to the records that come out of the enricher. */
#pragma once

#include "base/text.h"
#include "record/builder.h"

WEIR_PRINTF(3)
static inline void weir_notice_append(struct weir_buffer *output, uint64_t time, const char *format,
				      ...)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = { 0 };
	WEIR_AUTO_FREE char *message = WEIR_FORMAT_ARGUMENTS(format);

	if (message && weir_builder_notice(&record, time, message))
		weir_buffer_append(output, record.data, record.size);
}
