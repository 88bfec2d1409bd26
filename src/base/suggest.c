#include "base/suggest.h"

#include <string.h>

enum {
	LONGEST_NAME = 96
};

/* Insertions, deletions, replacements and swaps of neighbours each count as one edit. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
	uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];

	for (size_t row = 0; row <= from_length; row++) {
		for (size_t column = 0; column <= to_length; column++) {
			if (!row || !column) {
				cost[row][column] = row + column;
				continue;
			}
			int best = cost[row - 1][column - 1] + (from[row - 1] != to[column - 1]);
			best = WEIR_MIN(best, cost[row - 1][column] + 1);
			best = WEIR_MIN(best, cost[row][column - 1] + 1);
			if (row > 1 && column > 1 && from[row - 1] == to[column - 2] &&
			    from[row - 2] == to[column - 1])
				best = WEIR_MIN(best, cost[row - 2][column - 2] + 1);
			cost[row][column] = best;
		}
	}
	return cost[from_length][to_length];
}

void weir_suggestion_offer(struct weir_suggestion *suggestion, const char *name)
{
	size_t wanted_length = strlen(suggestion->wanted);
	size_t name_length = strlen(name);
	size_t allowed = suggestion->best ? suggestion->distance : wanted_length / 3 + 2;

	if (wanted_length > LONGEST_NAME || name_length > LONGEST_NAME ||
	    WEIR_MAX(wanted_length, name_length) - WEIR_MIN(wanted_length, name_length) >= allowed)
		return;
	size_t distance = edit_distance(suggestion->wanted, wanted_length, name, name_length);
	if (distance < allowed) {
		suggestion->best = name;
		suggestion->distance = distance;
	}
}

struct weir_error *weir_suggestion_error(const struct weir_suggestion *suggestion, const char *what,
					 const char *advice)
{
	if (suggestion->best)
		return weir_error_create("%s '%s'; did you mean '%s'?", what, suggestion->wanted,
					 suggestion->best);
	return weir_error_create("%s '%s'%s%s", what, suggestion->wanted, advice ? "; " : "",
				 advice ?: "");
}
