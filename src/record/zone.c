#include "record/zone.h"

#include <time.h>

#include "base/clock.h"
#include "record/builder.h"

enum {
	DAY = 24 * 60 * 60,
	/* An offset that comes and goes within this time may be missed. */
	STEP = 14 * DAY,
	/* After 28 years the dates fall on the same days of the week again, up to the year 2100. */
	CYCLE = (28 * 365 + 7) * DAY,
};

static int32_t local_offset(time_t time)
{
	struct tm local;

	return localtime_r(&time, &local) ? local.tm_gmtoff : 0;
}

/* The first second after `from` whose offset is not `offset`. That of `to` is not. */
static int64_t find_change(int64_t from, int64_t to, int32_t offset)
{
	while (to - from > 1) {
		int64_t middle = from + (to - from) / 2;

		*(local_offset(middle) == offset ? &from : &to) = middle;
	}
	return to;
}

void weir_zone_add(struct weir_buffer *run, int64_t now)
{
	WEIR_AUTO_BUFFER struct weir_buffer changes = { 0 };
	struct weir_zone_change change = { 0, local_offset(0) };

	weir_buffer_append(&changes, &change, sizeof(change));
	for (int64_t time = STEP; time < now + CYCLE + STEP; time += STEP) {
		if (local_offset(time) == change.utc_offset)
			continue;
		change.time = find_change(time - STEP, time, change.utc_offset);
		change.utc_offset = local_offset(change.time);
		weir_buffer_append(&changes, &change, sizeof(change));
	}
	if (changes.size > sizeof(change))
		weir_builder_add(run, WEIR_PIECE_ZONE, 0, changes.data, changes.size);
}

int32_t weir_zone_offset(const struct weir_run *run, int64_t time)
{
	const struct weir_piece *piece =
		run ? weir_record_find(&run->header, WEIR_PIECE_ZONE, 0) : NULL;

	if (!piece || piece->size < sizeof(struct weir_zone_change))
		return run ? run->utc_offset : 0;
	const struct weir_zone_change *changes = weir_piece_data(piece);
	int64_t now = run->wall_clock / WEIR_SECOND;

	if (time > now)
		time = now + (time - now) % CYCLE;
	size_t count = WEIR_COUNT_LEADING(index, piece->size / sizeof(*changes),
					  changes[index].time <= time);

	return changes[count ? count - 1 : 0].utc_offset;
}
