/* Turns the items of one recording into rows. */
#pragma once

#include "model/model.h"
#include "output/display.h"
#include "query/database.h"

/* `id` numbers the recording. The database and the display must outlive the model. */
struct weir_error *weir_loader_add(struct weir_model *model, struct weir_database *database,
				   const struct weir_display *display, int64_t id);
/* The row of `recordings`, once the model has finished. */
struct weir_error *weir_loader_describe(const struct weir_model *model,
					struct weir_database *database, int64_t id,
					const char *file, bool damaged);
