/*
 * With -DEDGES, a program's own calls are not compared. Each is the seed of variants that are:
 * every buffer that it reaches is cut short by an unmapped page, its lengths are made short, long
 * and odd, and its numbers get junk in their upper half. A seccomp filter answers the variants, so
 * the kernel runs none of them. With -DEDGES=2 a buffer is cut at every byte.
 */
#pragma once

enum {
	DEEPEST_POINTER = 3, /* a message, its vector, and the data */
	LARGEST_VARIED = 2048,
	MOST_SEEDS = 1 << 14,
	PAGE = 4096,
};

/* For each depth, a page that ends at an unmapped one. */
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
		map_at(SPARE_PAGES + 2 * depth * PAGE, PAGE);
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
	return EDGES > 1 || kept <= 2 || kept == 4 || kept == 8 || kept == 16 || kept == size / 2 ||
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
	char *copy = SPARE_PAGES + (2 * place->depth + 1) * PAGE - kept;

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

/* Seeds that differ only in the addresses of their buffers are varied once. */
static bool is_new(const struct variant *seed)
{
	static uint64_t seen[MOST_SEEDS];
	uint64_t hash = seed->number + 1;

	for (size_t i = 0; i < COUNT(seed->args); i++) {
		size_t size = room_of(seed->args[i]);

		hash = hash * 1000003 + (size ?: (unsigned long)seed->args[i]);
		for (size_t at = 0; at < size && size <= LARGEST_VARIED; at++)
			hash = hash * 31 + ((unsigned char *)seed->args[i])[at];
	}
	bool known = seen[hash % MOST_SEEDS] == hash;

	seen[hash % MOST_SEEDS] = hash;
	return !known;
}

static void vary(struct variant seed)
{
	/* A tracer expects these to end the process, or to take their arguments from its stack. */
	if (seed.number == NR_exit || seed.number == NR_exit_group || seed.number == NR_sigreturn ||
	    seed.number == NR_rt_sigreturn || !is_new(&seed))
		return;
	syscall(NR_close, SIGN_COMPARE);
	for (size_t i = 0; i < COUNT(seed.args); i++) {
		long argument = seed.args[i];

		vary_buffer(&seed, &(struct place){ &seed.args[i], seed.args, COUNT(seed.args) });
		if (sizeof(long) > sizeof(int) && argument && argument == (int)argument &&
		    !room_of(argument)) {
			seed.args[i] = (long)(0xfacefeedULL << 32 | (uint32_t)argument);
			call_failing(&seed);
			seed.args[i] = argument;
		}
	}
	syscall(NR_close, SIGN_IGNORE);
}
