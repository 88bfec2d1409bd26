/*
 * Copies the frames of a CPython thread, for a probe and for the collector alike. Nothing need be
 * known of the process: its thread state is among the values of the thread's pthread keys, and the
 * size of a code object tells the release. Names are copied each time, since code objects are freed
 * and their addresses used again.
 */
#pragma once

#include "record/python.h"

#define WEIR_PYTHON_INLINE static inline __attribute__((always_inline))

enum {
	WEIR_PYTHON_KEY_WORDS = 32,
	WEIR_PYTHON_RELEASES = 4,
};

/* Where a release has its fields, on x86-64 and with the GIL. */
struct weir_python_layout {
	__u8 minor;
	__u8 thread_id, thread_frame; /* PyThreadState */
	/* Before 3.13 `thread_frame` leads to a _PyCFrame, which has the frame there. */
	__u8 has_cframe, cframe_frame;
	__u8 frame_code, frame_previous, frame_owner;	       /* _PyInterpreterFrame */
	__u8 code_first_line, code_first_traceable, code_size; /* PyCodeObject */
	__u8 ascii_size, unicode_size;			       /* the headers of strings */
};

static const struct weir_python_layout weir_python_layouts[WEIR_PYTHON_RELEASES] = {
	{ 11, 152, 56, 1, 8, 32, 48, 69, 72, 168, 184, 48, 72 },
	{ 12, 136, 56, 1, 0, 0, 8, 70, 68, 176, 192, 40, 56 },
	{ 13, 152, 72, 0, 0, 0, 8, 70, 68, 184, 200, 40, 56 },
	{ 14, 152, 72, 0, 0, 0, 8, 74, 68, 192, 208, 40, 56 },
};

/* What all of those releases have in the same place. */
enum {
	WEIR_PYTHON_OBJECT_TYPE = 8,
	WEIR_PYTHON_OBJECT_LENGTH = 16,
	WEIR_PYTHON_TYPE_SIZES = 32,
	WEIR_PYTHON_BYTES_DATA = 32,
	WEIR_PYTHON_STRING_STATE = 32,
	WEIR_PYTHON_STRING_IS_COMPACT = 0x20,
	WEIR_PYTHON_STRING_IS_ASCII = 0x40,
	WEIR_PYTHON_CODE_FILE = 112,
	WEIR_PYTHON_CODE_NAME = 120,
	WEIR_PYTHON_CODE_LINES = 136,
	WEIR_PYTHON_CODE_UNIT = 2,
	WEIR_PYTHON_FRAME_INSTRUCTION = 56,
	WEIR_PYTHON_FRAME_SIZE = 80,
	WEIR_PYTHON_OWNER_GENERATOR = 1,
	/* From 3.12, a frame with this owner or a later one lies on the native stack. */
	WEIR_PYTHON_OWNER_NATIVE = 3,
	/* 3.11 marks the last frame of a native call instead, and links the calls' _PyCFrames. */
	WEIR_PYTHON_11_IS_ENTRY = 68,
	WEIR_PYTHON_11_CFRAME_PREVIOUS = 16,
};

/* Set the first three, and zero the others up to `layout`. */
struct weir_python_walk {
	__u64 thread_block;
	__u32 next, end; /* offsets in the output; at most WEIR_PYTHON_LAST_OFFSET */

	__u64 frame; /* the next one, or 0 after the last */
	__u64 cframe;
	__u64 code_type;
	__u64 last_objects[WEIR_PYTHON_TEXTS];
	__u64 last_wanted[WEIR_PYTHON_TEXTS];
	__u32 key_step, key;

	struct weir_python_layout layout;
	__u64 keys[WEIR_PYTHON_KEY_WORDS];
	/* Copies of objects. An offset of one byte stays inside them. */
	__u64 frame_words[256 / sizeof(__u64) + 1];
	__u64 code_words[256 / sizeof(__u64) + 1];
};

/* Whoever includes this file defines this one. Returns 0 on failure. */
WEIR_PYTHON_INLINE int weir_python_read(struct weir_python_walk *walk, void *bytes, __u32 size,
					__u64 address);

/* 0 where it cannot be read. */
WEIR_PYTHON_INLINE __u64 weir_python_word(struct weir_python_walk *walk, __u64 address)
{
	__u64 word;

	return weir_python_read(walk, &word, sizeof(word), address) ? word : 0;
}

WEIR_PYTHON_INLINE __u64 weir_python_word_in(const __u64 *copy, __u8 offset)
{
	return copy[offset / sizeof(__u64)];
}

WEIR_PYTHON_INLINE __s32 weir_python_int_in(const __u64 *copy, __u8 offset)
{
	return (__s32)(weir_python_word_in(copy, offset) >> offset % sizeof(__u64) * 8);
}

/* 3.14 keeps a tag in the low bits. */
WEIR_PYTHON_INLINE __u64 weir_python_untagged(__u64 reference)
{
	return reference & ~3ULL;
}

/* musl points to the values of a thread's keys, from a word that glibc leaves 0. */
WEIR_PYTHON_INLINE int weir_python_read_keys(struct weir_python_walk *walk)
{
	enum {
		MUSL_POINTER = 128,
		GLIBC_VALUES = 784
	};
	__u64 values = weir_python_word(walk, walk->thread_block + MUSL_POINTER);

	return weir_python_read(walk, walk->keys, sizeof(walk->keys),
				values ?: walk->thread_block + GLIBC_VALUES);
}

WEIR_PYTHON_INLINE int weir_python_has_code(struct weir_python_walk *walk, __u64 frame)
{
	__u64 code = weir_python_untagged(weir_python_word(walk, frame + walk->layout.frame_code));
	__u64 sizes[2];

	walk->code_type = weir_python_word(walk, code + WEIR_PYTHON_OBJECT_TYPE);
	return walk->code_type &&
	       weir_python_read(walk, sizes, sizeof(sizes),
				walk->code_type + WEIR_PYTHON_TYPE_SIZES) &&
	       sizes[0] == walk->layout.code_size && sizes[1] == WEIR_PYTHON_CODE_UNIT;
}

/*
 * Tries the next key as the thread state of the next release. Returns 0 once it has set `frame`,
 * or has tried them all.
 */
WEIR_PYTHON_INLINE int weir_python_seek(struct weir_python_walk *walk)
{
	const __u64 lowest_address = 1 << 16;
	const struct weir_python_layout *layout = &walk->layout;
	__u64 state = walk->keys[walk->key % WEIR_PYTHON_KEY_WORDS];

	if (state < lowest_address || walk->key_step >= WEIR_PYTHON_RELEASES) {
		walk->key_step = 0;
		return ++walk->key < WEIR_PYTHON_KEY_WORDS;
	}
	walk->layout = weir_python_layouts[walk->key_step++ % WEIR_PYTHON_RELEASES];
	if (weir_python_word(walk, state + layout->thread_id) != walk->thread_block)
		return 1;
	__u64 frame = walk->cframe = weir_python_word(walk, state + layout->thread_frame);

	if (frame && layout->has_cframe)
		frame = weir_python_word(walk, frame + layout->cframe_frame);
	/* A frame on the native stack has no code, and is the first one for a moment. */
	if (!frame ||
	    (!weir_python_has_code(walk, frame) &&
	     !weir_python_has_code(walk, weir_python_word(walk, frame + layout->frame_previous))))
		return 1;
	walk->frame = frame;
	return 0;
}

/* Of a line table, at most `wanted` bytes. Those give way to the names when room runs short. */
WEIR_PYTHON_INLINE void weir_python_copy_text(struct weir_python_walk *walk, char *output,
					      struct weir_python_frame *frame,
					      enum weir_python_text which, __u8 field, __u64 wanted)
{
	const __u32 room_for_names = 4096;
	__u64 object = weir_python_word_in(walk->code_words, field);
	__u64 header[WEIR_PYTHON_STRING_STATE / sizeof(__u64) + 1];

	if (object == walk->last_objects[which] && wanted <= walk->last_wanted[which]) {
		frame->sizes[which] = WEIR_PYTHON_AS_BEFORE;
		return;
	}
	if (!weir_python_read(walk, header, sizeof(header), object))
		return;
	__u64 size = weir_python_word_in(header, WEIR_PYTHON_OBJECT_LENGTH);
	__u64 data = object + WEIR_PYTHON_BYTES_DATA;
	__u32 end = walk->end;

	if (which == WEIR_PYTHON_LINES) {
		size = size < wanted ? size : wanted;
		end = end > room_for_names ? end - room_for_names : 0;
	} else {
		__u32 state = weir_python_int_in(header, WEIR_PYTHON_STRING_STATE);

		frame->widths[which] = state >> 2 & 7;
		size *= state & WEIR_PYTHON_STRING_IS_COMPACT ? frame->widths[which] : 0;
		data = object + (state & WEIR_PYTHON_STRING_IS_ASCII ? walk->layout.ascii_size
								     : walk->layout.unicode_size);
	}
	size = size < WEIR_PYTHON_LONGEST_TEXT ? size : WEIR_PYTHON_LONGEST_TEXT;
	__u64 offset = walk->next;

	/* Keeps the compiler from dropping the bounds that the verifier needs. */
	__asm__ volatile("" : "+r"(offset), "+r"(size));
	if (!size || size > WEIR_PYTHON_LONGEST_TEXT || offset > WEIR_PYTHON_LAST_OFFSET ||
	    !weir_python_read(walk, output + offset, size, data) ||
	    offset + WEIR_PADDED(size) > end)
		return;
	walk->next += WEIR_PADDED(size);
	walk->last_objects[which] = object;
	walk->last_wanted[which] = wanted;
	frame->sizes[which] = size;
}

WEIR_PYTHON_INLINE int weir_python_copy_code(struct weir_python_walk *walk, char *output,
					     struct weir_python_frame *frame, __u8 owner)
{
	const __u64 longest_line_entry = 12;
	const struct weir_python_layout *layout = &walk->layout;
	__u64 code =
		weir_python_untagged(weir_python_word_in(walk->frame_words, layout->frame_code));

	if (!weir_python_read(walk, walk->code_words, layout->code_size, code) ||
	    weir_python_word_in(walk->code_words, WEIR_PYTHON_OBJECT_TYPE) != walk->code_type)
		return 0;
	__u64 next = weir_python_word_in(walk->frame_words, WEIR_PYTHON_FRAME_INSTRUCTION);
	__s32 index = (__s32)(next - code - layout->code_size) >> 1;

	if (owner != WEIR_PYTHON_OWNER_GENERATOR &&
	    index < weir_python_int_in(walk->code_words, layout->code_first_traceable))
		return 1;
	frame->instruction = index;
	frame->first_line = weir_python_int_in(walk->code_words, layout->code_first_line);
	weir_python_copy_text(walk, output, frame, WEIR_PYTHON_NAME, WEIR_PYTHON_CODE_NAME, 0);
	weir_python_copy_text(walk, output, frame, WEIR_PYTHON_FILE, WEIR_PYTHON_CODE_FILE, 0);
	weir_python_copy_text(walk, output, frame, WEIR_PYTHON_LINES, WEIR_PYTHON_CODE_LINES,
			      (index + 1ULL) * longest_line_entry);
	return 1;
}

/*
 * Copies one frame, and returns whether to go on. The output must have room for the longest text
 * at the last offset.
 */
WEIR_PYTHON_INLINE int weir_python_copy_frame(struct weir_python_walk *walk, char *output)
{
	const __u32 usual_frame = 256;
	const struct weir_python_layout *layout = &walk->layout;
	const __u8 *fields = (const __u8 *)walk->frame_words;
	__u64 offset = walk->next;

	__asm__ volatile("" : "+r"(offset));
	if (offset > WEIR_PYTHON_LAST_OFFSET || offset + usual_frame > walk->end ||
	    !weir_python_read(walk, walk->frame_words, WEIR_PYTHON_FRAME_SIZE, walk->frame))
		return 0;
	struct weir_python_frame *frame = (void *)(output + offset);
	__u8 owner = fields[layout->frame_owner];

	*frame = (struct weir_python_frame){ .instruction = -1 };
	walk->next += sizeof(*frame);
	if (owner >= WEIR_PYTHON_OWNER_NATIVE) {
		frame->native_frame = walk->frame;
	} else if (!weir_python_copy_code(walk, output, frame, owner)) {
		return 0;
	} else if (layout->minor == 11 && fields[WEIR_PYTHON_11_IS_ENTRY]) {
		frame->native_frame = walk->cframe;
		walk->cframe =
			weir_python_word(walk, walk->cframe + WEIR_PYTHON_11_CFRAME_PREVIOUS);
	}
	walk->frame = weir_python_word_in(walk->frame_words, layout->frame_previous);
	return walk->frame != 0;
}
