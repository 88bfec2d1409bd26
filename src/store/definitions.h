/*
 * Decides when a recording defines a frame. A definition goes into the first chunk that uses it,
 * and again into the 2nd, 8th, 32nd and so on. So one damaged chunk takes no name from any other,
 * and a frame that no stack uses takes no room.
 */
#pragma once

#include "base/map.h"
#include "record/event.h"

/* The values of `definitions` are from malloc. */

/* The first definition of an id stands. Returns false without memory. */
bool weir_definitions_keep(struct weir_map *definitions, const struct weir_frame *frame);
/* Notes that a chunk uses the frame. Returns the definition if it is to be written, or NULL. */
struct weir_record *weir_definitions_use(struct weir_map *definitions, uint32_t id, uint64_t chunk);
