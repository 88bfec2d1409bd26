/* Inside the model: turns the switches of threads into the items of model/stretch.h. */
#pragma once

#include "model/model.h"

/* For the item of a THREAD record. */
void weir_model_begin_stretches(const struct weir_model *model, const struct weir_item *item);
struct weir_error *weir_model_take_switch(struct weir_model *model, const struct weir_item *item);
/* Hands on the stretch that the thread is in, as far as `cause`. */
struct weir_error *weir_model_cut_stretch(struct weir_model *model, struct weir_thread *thread,
					  const struct weir_record *cause);
