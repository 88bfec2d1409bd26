/*
 * With -DEDGES, a program's own calls are not compared. Each is the seed of variants that are:
 * every buffer that it reaches is cut short by an unmapped page, its lengths are made short, long
 * and odd, its strings too long or endless, and its numbers get junk in their upper half. A seccomp
 * filter answers the variants, so the kernel runs none of them.
 */
#pragma once

enum {
	DEEPEST_POINTER = 3, /* a message, its vector, and the data */
	LARGEST_VARIED = 2048,
	MOST_SEEDS = 1 << 18,
	PAGE = 4096,
};

/* For each depth, two pages that end at an unmapped one. */
#define SPARE_PAGES ((char *)0x1f000000)

struct variant {
	long number;
	long args[6];
};

/* Where a pointer is, and the words among which its length may be. */
struct place {
	long *pointer;
	long *siblings;
	size_t sibling_count;
	int depth;
};

/* Two ways into the kernel, which the filter knows by their addresses. */
long call_failing(const struct variant *), call_succeeding(const struct variant *);
extern const char after_call_failing[], after_call_succeeding[];

#ifdef __i386__
#define ENTRANCE(name)                                                                          \
	__asm__(".pushsection .text; " #name ": push %ebx; push %esi; push %edi; push %ebp;"    \
		"mov 20(%esp), %eax; mov 4(%eax), %ebx; mov 8(%eax), %ecx; mov 12(%eax), %edx;" \
		"mov 16(%eax), %esi; mov 20(%eax), %edi; mov 24(%eax), %ebp; mov (%eax), %eax;" \
		"int $0x80; after_" #name ": pop %ebp; pop %edi; pop %esi; pop %ebx; ret;"      \
		".popsection")
#else
#define ENTRANCE(name)                                                                          \
	__asm__(".pushsection .text; " #name ": mov (%rdi), %rax; mov 16(%rdi), %rsi;"          \
		"mov 24(%rdi), %rdx; mov 32(%rdi), %r10; mov 40(%rdi), %r8; mov 48(%rdi), %r9;" \
		"mov 8(%rdi), %rdi; syscall; after_" #name ": ret; .popsection")
#endif
ENTRANCE(call_failing);
ENTRANCE(call_succeeding);

static void prepare_variants(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
			 offsetof(struct seccomp_data, instruction_pointer)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uintptr_t)after_call_failing, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EBADF),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uintptr_t)after_call_succeeding, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct variant harmless = { NR_getpid };

	add_filter(steps, COUNT(steps));
	if (call_failing(&harmless) != -EBADF || call_succeeding(&harmless))
		abort();
	for (size_t depth = 0; depth < DEEPEST_POINTER; depth++)
		map_at(SPARE_PAGES + 3 * depth * PAGE, 2 * PAGE);
}

static void try(const struct variant *variant)
{
	call_failing(variant);
	call_succeeding(variant);
}

/* How many bytes lie between a pointer from edge() and the unmapped page; 0 for another number. */
static size_t room_of(long pointer)
{
	for (size_t i = 0; i < edge_count; i++) {
		if ((char *)pointer >= edges[i].start && (char *)pointer < edges[i].end)
			return edges[i].end - (char *)pointer;
	}
	return 0;
}

static bool is_cut_at(size_t kept, size_t size)
{
	return kept <= 2 || kept == 4 || kept == 8 || kept == 16 || kept == size / 2 ||
	       kept + 1 == size || kept + 4 == size;
}

/* The length of a buffer: a sibling, or an int that a sibling points to. */
static int *find_length(const struct place *place, size_t size)
{
	for (long *word = place->pointer + 1; word < place->siblings + place->sibling_count;
	     word++) {
		if ((size_t)*word == size)
			return (int *)word;
		if (room_of(*word) == sizeof(int) && *(int *)*word == (int)size)
			return (int *)*word;
	}
	return NULL;
}

/* Points to a copy of `kept` bytes, with filler after the `size` that there are. */
static char *point_to_copy(const struct place *place, const char *bytes, size_t size, size_t kept)
{
	char *copy = SPARE_PAGES + (3 * place->depth + 2) * PAGE - kept;

	memset(copy, 'x', kept);
	memcpy(copy, bytes, kept < size ? kept : size);
	*place->pointer = (long)copy;
	return copy;
}

/* Items that start with their own length and reached the old end now reach the new one. */
static bool move_inner_ends(char *copy, size_t size, size_t kept)
{
	bool any = false;

	for (size_t offset = 0; offset + sizeof(int) <= kept && offset < size;
	     offset += sizeof(int)) {
		uint16_t length;

		memcpy(&length, copy + offset, sizeof(length));
		if (length > sizeof(int) && (length + 3U) / 4 == (size - offset + 3) / 4) {
			length = kept - offset;
			memcpy(copy + offset, &length, sizeof(length));
			any = true;
		}
	}
	return any;
}

static void vary_buffer(const struct variant *variant, const struct place *place)
{
	char *bytes = (char *)*place->pointer;
	size_t size = room_of(*place->pointer);
	int *length = find_length(place, size);
	long *count = place->pointer + 1;

	if (!size || size > LARGEST_VARIED)
		return;
	for (size_t kept = 0; kept <= size + 8; kept++) {
		if (kept < size ? !is_cut_at(kept, size) : kept != size + 1 && kept != size + 8)
			continue;
		char *copy = point_to_copy(place, bytes, size, kept);

		if (kept < size)
			try(variant);
		if (!length)
			continue;
		*length = kept;
		try(variant);
		if (move_inner_ends(copy, size, kept))
			try(variant);
		*length = size;
	}
	*place->pointer = (long)bytes;
	if (count != place->siblings + place->sibling_count && *count > 0 && size % *count == 0) {
		++*count;
		try(variant);
		--*count;
	}
	if (place->depth + 1 == DEEPEST_POINTER)
		return;
	struct place inner = { (long *)bytes, (long *)bytes, size / sizeof(long),
			       place->depth + 1 };

	for (; inner.pointer < inner.siblings + inner.sibling_count; inner.pointer++)
		vary_buffer(variant, &inner);
}

static bool is_string(long pointer)
{
	extern const char etext[], edata[];
	const char *text = (const char *)pointer;
	size_t room = room_of(pointer);

	if (text >= etext && text < edata)
		return *text >= ' ' && memchr(text, 0, edata - text);
	/* An int that holds a pid can look like one. */
	return room > sizeof(int) && *text >= ' ' && strnlen(text, room) + 1 == room;
}

static void vary_string(struct variant seed, size_t index)
{
	static const uint16_t lengths[] = { 0,	 15,  16,  17,	32,   33,  249,
					    250, 255, 256, 257, 4095, 4096 };
	const struct place place = { &seed.args[index] };

	for (size_t i = 0; i < COUNT(lengths); i++) {
		point_to_copy(&place, "", 0, lengths[i]);
		call_failing(&seed);
		point_to_copy(&place, "", 0, lengths[i] + 1)[lengths[i]] = '\0';
		call_failing(&seed);
	}
}

/* Whether the hash has not been seen before. */
static bool is_first(uint64_t hash)
{
	static uint64_t seen[MOST_SEEDS];
	size_t slot = hash % MOST_SEEDS;

	while (seen[slot] && seen[slot] != hash)
		slot = (slot + 1) % MOST_SEEDS;
	bool known = seen[slot];

	seen[slot] = hash;
	return !known;
}

/* Seeds that differ only in the addresses of their buffers are varied once. */
static bool is_new(const struct variant *seed)
{
	uint64_t hash = seed->number + 1;
	/* What an earlier wait has left in its buffers depends on timing. */
	bool waits =
		seed->number == NR_wait4 || seed->number == NR_waitid || seed->number == NR_waitpid;

	for (size_t i = 0; i < COUNT(seed->args); i++) {
		size_t size = room_of(seed->args[i]);

		hash = hash * 1000003 + (size ?: (unsigned long)seed->args[i]);
		for (size_t at = 0; at < size && size <= LARGEST_VARIED && !waits; at++)
			hash = hash * 31 + ((unsigned char *)seed->args[i])[at];
	}
	return is_first(hash);
}

/* The argument that decides what the others mean. */
static long command_of(const struct variant *seed)
{
	if (seed->number == NR_ioctl || seed->number == NR_fcntl || seed->number == NR_fsconfig)
		return seed->args[1];
	return seed->number == NR_prctl || seed->number == NR_keyctl ? seed->args[0] : 0;
}

static void vary(struct variant seed)
{
	/* A tracer expects these to end the process, or to take their arguments from its stack. */
	if (seed.number == NR_exit || seed.number == NR_exit_group || seed.number == NR_sigreturn ||
	    seed.number == NR_rt_sigreturn || !is_new(&seed))
		return;
	/* strace takes seconds for the old select of i386 if it cannot read its struct. */
	if (NR__newselect >= 0 && seed.number == NR_select)
		return;
	syscall(NR_close, SIGN_COMPARE);
	for (size_t i = 0; i < COUNT(seed.args); i++) {
		long argument = seed.args[i];

		vary_buffer(&seed, &(struct place){ &seed.args[i], seed.args, COUNT(seed.args) });
		uint64_t use = ((seed.number + 1) * 1000003ULL + command_of(&seed)) * 16 + i;

		if (is_string(argument) && is_first(use))
			vary_string(seed, i);
		if (sizeof(long) > sizeof(int) && argument == (int)argument && !room_of(argument) &&
		    (argument || is_first(use + 8))) {
			seed.args[i] = (long)(0xfacefeedULL << 32 | (uint32_t)argument);
			call_failing(&seed);
			seed.args[i] = argument;
		}
	}
	syscall(NR_close, SIGN_IGNORE);
}
