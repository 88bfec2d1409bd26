/* The answer as JSON Lines; see docs/why.md. */
#include "base/text.h"
#include "output/json/stack.h"
#include "why/place.h"

static const char *const kind_names[] = {
#define KIND_NAME(id, name) [WEIR_WHY_##id] = (name),
	WEIR_WHY_KINDS(KIND_NAME)
#undef KIND_NAME
};

static void add_null(const struct weir_json_out *out, const char *key)
{
	weir_json_key(out, key);
	weir_buffer_append_text(out->out, "null");
}

static void add_wait(const struct weir_json_out *out, const struct weir_why_wait *wait)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = {};

	weir_json_add_text(out, "kind", kind_names[wait->kind]);
	if (wait->fd >= 0)
		weir_json_add_integer(out, "fd", wait->fd);
	weir_json_add_text(out, "object", wait->object.size ? wait->object.data : "");
	weir_buffer_printf(&text, "%s%s", wait->verb, wait->text.size ? " " : "");
	weir_buffer_append(&text, wait->text.data, wait->text.size);
	weir_json_add_bytes(out, "text", text.data, text.size);
	weir_json_open(out, "holders", '[');
	weir_for_each_item(const struct weir_why_holder, holder, &wait->holders) {
		weir_json_open(out, NULL, '{');
		weir_json_add_integer(out, "pid", holder->pid);
		weir_json_add_integer(out, "tid", holder->tid);
		if (holder->has_ended)
			weir_json_add_boolean(out, "ended", true);
		weir_json_close(out, '}');
	}
	weir_json_close(out, ']');
	if (wait->kind != WEIR_WHY_POLL)
		return;
	weir_json_open(out, "descriptors", '[');
	weir_for_each_item(const struct weir_why_wait *, part, &wait->parts) {
		weir_json_open(out, NULL, '{');
		add_wait(out, *part);
		weir_json_close(out, '}');
	}
	weir_json_close(out, ']');
}

static void add_stack(const struct weir_json_out *out, const struct weir_why *why,
		      const struct weir_why_thread *thread)
{
	weir_json_open(out, "stack", '[');
	weir_for_each_text(function, &thread->kernel_stack) {
		weir_json_open(out, NULL, '{');
		weir_json_add_text(out, "function", function);
		weir_json_add_boolean(out, "kernel", true);
		weir_json_close(out, '}');
	}
	weir_json_add_frames(out, &why->frames, weir_why_stack_of(thread));
	weir_json_close(out, ']');
}

static void write_thread(const struct weir_json_out *out, const struct weir_why *why,
			 const struct weir_why_thread *thread)
{
	weir_json_begin_line(out, "wait");
	weir_json_add_integer(out, "pid", thread->process->pid);
	weir_json_add_integer(out, "tid", thread->tid);
	weir_json_add_text(out, "comm", thread->comm);
	if (thread->call_name)
		weir_json_add_text(out, "syscall", thread->call_name);
	else
		add_null(out, "syscall");
	add_wait(out, thread->wait);
	if (thread->is_cause)
		weir_json_add_boolean(out, "root_cause", true);
	if (thread->waited != WEIR_WHY_UNKNOWN_TIME)
		weir_json_add_count(out, "waited", thread->waited);
	if (thread->left != WEIR_WHY_UNKNOWN_TIME)
		weir_json_add_count(out, "left", thread->left);
	add_stack(out, why, thread);
	weir_json_end_line(out);
}

void weir_why_write_json(const struct weir_why *why, struct weir_buffer *buffer)
{
	const struct weir_json_out out = { buffer };
	struct weir_why_thread *const *next = (const void *)why->examined.data;
	struct weir_why_thread *const *end = next + why->examined.size / sizeof(*next);

	for (size_t deadlock = 1; deadlock <= why->deadlocks; deadlock++) {
		weir_json_begin_line(&out, "deadlock");
		weir_json_open(&out, "tids", '[');
		for (; next < end && (*next)->deadlock == deadlock; next++)
			weir_json_add_integer(&out, NULL, (*next)->tid);
		weir_json_close(&out, ']');
		weir_json_end_line(&out);
	}
	weir_why_for_each_thread(thread, &why->examined)
		write_thread(&out, why, *thread);
}
