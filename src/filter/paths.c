#include "filter/paths.h"

#include "base/text.h"
#include "decode/call.h"
#include "decode/paths.h"
#include "event/glob.h"
#include "model/descriptors.h"
#include "model/file_access.h"
#include "record/file.h"

static void match_path(struct weir_path_matcher *matcher, const void *bytes, size_t size)
{
	weir_for_each_text(wanted, matcher->paths)
		matcher->matched |= strlen(wanted) == size && !memcmp(wanted, bytes, size);
	weir_for_each_item(struct weir_buffer, glob, &matcher->globs)
		matcher->matched = matcher->matched || weir_glob_matches(glob, bytes, size);
}

static void match_string(struct weir_emitter *emitter, const char *name, const void *bytes,
			 size_t size, unsigned int flags)
{
	if (flags & WEIR_STRING_PATH)
		match_path((struct weir_path_matcher *)emitter, bytes, size);
}

static void match_descriptor(struct weir_emitter *emitter, const char *name,
			     const struct weir_descriptor *descriptor)
{
	struct weir_path_matcher *matcher = (struct weir_path_matcher *)emitter;

	matcher->matched |= weir_fd_set_has(matcher->fds, descriptor->fd);
	if (descriptor->fd < 0 || !descriptor->file)
		return;
	matcher->scratch.size = 0;
	weir_file_append_path(descriptor->file, &matcher->scratch);
	if (matcher->scratch.size)
		match_path(matcher, matcher->scratch.data, matcher->scratch.size);
}

bool weir_path_matcher_init(struct weir_path_matcher *matcher, const struct weir_detail *detail,
			    const struct weir_buffer *paths, const struct weir_fd_set *fds)
{
	*matcher = (struct weir_path_matcher){
		{ &matcher->ops }, weir_silent_emitter, *detail, paths, fds
	};
	/* A descriptor counts even where the line would leave it out. */
	matcher->detail.abbreviated = (struct weir_call_set){ 0 };
	matcher->ops.string = match_string;
	matcher->ops.descriptor = match_descriptor;
	matcher->ops.dump = NULL;
	weir_for_each_text(path, paths) {
		if (!weir_glob_has_wildcards(path))
			continue;
		struct weir_buffer *glob = weir_buffer_item(
			&matcher->globs, WEIR_BUFFER_COUNT(&matcher->globs, *glob), sizeof(*glob));

		if (glob)
			weir_glob_compile(glob, path, false);
		if (!glob || glob->failed)
			return false;
	}
	return true;
}

void weir_path_matcher_release(struct weir_path_matcher *matcher)
{
	weir_for_each_item(struct weir_buffer, glob, &matcher->globs)
		weir_buffer_release(glob);
	weir_buffer_release(&matcher->globs);
	weir_buffer_release(&matcher->scratch);
}

bool weir_path_matcher_test_arguments(struct weir_path_matcher *matcher,
				      const struct weir_enter *enter)
{
	matcher->matched = false;
	weir_call_inputs(&matcher->detail, &matcher->emitter, enter);
	return matcher->matched;
}

bool weir_path_matcher_test_fields(struct weir_path_matcher *matcher, const struct weir_item *item)
{
	const struct weir_hit_shape *shape = &item->event->shape;
	const struct weir_hit *hit = (const void *)item->record;
	const struct weir_field_data paths[] = { weir_hit_data(shape, hit, "path"),
						 weir_hit_data(shape, hit, "new_path") };

	matcher->matched = weir_fd_set_has(matcher->fds, (int)weir_hit_number(shape, hit, "fd"));
	for (size_t index = 0; index < WEIR_COUNT(paths); index++) {
		if (paths[index].size)
			match_path(matcher, paths[index].bytes, paths[index].size);
	}
	return matcher->matched;
}

bool weir_path_matcher_test_followed(struct weir_path_matcher *matcher,
				     const struct weir_model *model, const struct weir_item *item)
{
	const char *paths[] = { weir_model_path_in_use(model, item, false),
				weir_model_path_in_use(model, item, true) };

	matcher->matched = false;
	for (size_t index = 0; index < WEIR_COUNT(paths); index++) {
		if (paths[index])
			match_path(matcher, paths[index], strlen(paths[index]));
	}
	return matcher->matched;
}

bool weir_path_matcher_test_files(struct weir_path_matcher *matcher, const struct weir_model *model,
				  const struct weir_item *item)
{
	struct weir_file_access access;

	matcher->matched = false;
	for (size_t index = 0;
	     weir_file_access_read(model, item, index, &access, &matcher->scratch); index++) {
		if (matcher->scratch.size)
			match_path(matcher, matcher->scratch.data, matcher->scratch.size);
		if (item->type == WEIR_RECORD_EXIT &&
		    weir_path_resolve_as_text(weir_thread_call(item->thread),
					      &weir_path_uses_of(item->thread->entry->call)[index],
					      &matcher->scratch))
			match_path(matcher, matcher->scratch.data, matcher->scratch.size);
	}
	return matcher->matched;
}
