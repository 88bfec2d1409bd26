/* Inside the model: threads and processes come, exec and go. */
#pragma once

#include "model/model.h"

static inline struct weir_error *weir_model_hand_on(const struct weir_model *model,
						    const struct weir_item *item)
{
	return model->first->take(model->first, item);
}

/* Finds or adds the record's thread, and makes it model->last. */
struct weir_error *weir_model_obtain_thread(struct weir_model *model,
					    const struct weir_record *record);
/* These two complete the item of a THREAD or an EXEC record, but for the new name. */
struct weir_error *weir_model_start_thread(struct weir_model *model, struct weir_item *item);
struct weir_error *weir_model_exec(struct weir_model *model, struct weir_item *item);

/* These hand on the ends of what the thread has in progress, which `cause` cuts short. */
struct weir_error *weir_model_cut_syscall(struct weir_model *model, struct weir_thread *thread,
					  const struct weir_record *cause);
struct weir_error *weir_model_cut_functions(struct weir_model *model, struct weir_thread *thread,
					    struct weir_function_calls *calls, size_t older,
					    const struct weir_record *cause);
struct weir_error *weir_model_cut_calls(struct weir_model *model, struct weir_thread *thread,
					const struct weir_record *cause);
/* Cuts the thread's calls, hands on FORGET, and frees it, also after an error. */
struct weir_error *weir_model_forget(struct weir_model *model, struct weir_thread *thread,
				     const struct weir_record *cause);
/* Frees it without an item. It must have left `threads`, or that must be released next. */
void weir_model_free_thread(struct weir_model *model, struct weir_thread *thread);
