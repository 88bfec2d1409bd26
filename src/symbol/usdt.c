#include "symbol/usdt.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/reg.h>

#include "base/suggest.h"
#include "symbol/location.h"
#include "symbol/module_private.h"

enum {
	NOTE_TYPE = 3,
	OPERAND_SIZE = 256,
	OPCODE_NOP = 0x90,
};

/* It starts with three addresses: of the probe, of .stapsdt.base at that time, and of the
 * semaphore. */
static void add_note(const char *bytes, size_t size, size_t word, uint64_t base,
		     struct weir_buffer *notes)
{
	const char *texts[3], *end = bytes + size;
	uint64_t addresses[3] = { 0 };

	if (size < WEIR_COUNT(addresses) * word)
		return;
	for (size_t index = 0; index < WEIR_COUNT(addresses); index++, bytes += word)
		memcpy(&addresses[index], bytes, word);
	for (size_t index = 0; index < WEIR_COUNT(texts); index++) {
		texts[index] = bytes;
		bytes = memchr(bytes, 0, end - bytes);
		if (!bytes++)
			return;
	}
	uint64_t shift = base && addresses[1] ? base - addresses[1] : 0;
	const struct weir_usdt_note note = { texts[0], texts[1], texts[2], addresses[0] + shift,
					     addresses[2] ? addresses[2] + shift : 0 };

	weir_buffer_append(notes, &note, sizeof(note));
}

void weir_usdt_read_notes(const struct weir_module *module, struct weir_buffer *notes)
{
	GElf_Shdr header;
	uint64_t base =
		weir_section_find(module->elf, ".stapsdt.base", &header) ? header.sh_addr : 0;
	Elf_Data *data =
		elf_getdata(weir_section_find(module->elf, ".note.stapsdt", &header), NULL);
	size_t name, content;
	GElf_Nhdr note;

	for (size_t at = 0; data && (at = gelf_getnote(data, at, &note, &name, &content));) {
		if (note.n_type == NOTE_TYPE)
			add_note((const char *)data->d_buf + content, note.n_descsz,
				 weir_module_pointer_size(module), base, notes);
	}
}

/* Takes "%rax", "%eax", "%ax", "%al", "%r8d" and so on, and gives the index in struct pt_regs. */
static bool parse_register(const char **text, uint8_t *index)
{
	static const char *const stems[] = { "ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "ip" };
	const char *name = *text + 1;
	size_t length = 0;

	if (**text != '%')
		return false;
	while (isalnum((unsigned char)name[length]))
		length++;
	*text = name + length;
	if (*name == 'r' && isdigit((unsigned char)name[1])) {
		unsigned long number = strtoul(name + 1, NULL, 10);

		*index = weir_x86_saved_index(number % WEIR_X86_REGISTERS);
		return number < WEIR_X86_REGISTERS;
	}
	name += length == 3 && strchr("re", *name);
	for (size_t number = 0; length >= 2 && number < WEIR_COUNT(stems); number++) {
		if (name[0] == stems[number][0] &&
		    (name[1] == stems[number][1] || (name[1] == 'l' && stems[number][1] == 'x'))) {
			*index = number == WEIR_COUNT(stems) - 1 ? RIP
								 : weir_x86_saved_index(number);
			return true;
		}
	}
	return false;
}

/* The static variables of two files may share a name. */
static bool find_symbol(struct weir_module *module, const char *name, size_t length,
			uint64_t *address)
{
	size_t found = 0;

	weir_for_each_symbol(symbol, module) {
		if (!strncmp(symbol->name, name, length) && strchr("@", symbol->name[length])) {
			*address = symbol->range.start;
			found++;
		}
	}
	return found == 1;
}

/* A sum of numbers and at most one symbol, as in "-8", "16+table" or "table+16". */
static bool parse_sum(struct weir_module *module, const char **text, uint64_t *sum,
		      bool *has_symbol)
{
	while (**text && **text != '(') {
		*text += **text == '+';
		char *end = (char *)*text + strcspn(*text, "+-(");
		uint64_t term;

		if (isdigit((unsigned char)**text) || **text == '-')
			term = strtoull(*text, &end, 0);
		else if (*has_symbol ||
			 !(*has_symbol = find_symbol(module, *text, end - *text, &term)))
			return false;
		if (end == *text)
			return false;
		*sum += term;
		*text = end;
	}
	return true;
}

static bool parse_operand(struct weir_module *module, uint64_t site, const char *text,
			  struct weir_argument_source *source)
{
	bool has_symbol = false;
	uint64_t sum = 0;
	uint8_t index;

	if (*text == '%') {
		bool is_known = parse_register(&text, &index);

		source->kind = WEIR_ARGUMENT_IN_REGISTER;
		source->value = is_known ? index : 0;
		return is_known && !*text;
	}
	source->kind = *text == '$' ? WEIR_ARGUMENT_CONSTANT : WEIR_ARGUMENT_IN_MEMORY;
	text += *text == '$';
	if (!parse_sum(module, &text, &sum, &has_symbol))
		return false;
	source->value = sum;
	if (source->kind == WEIR_ARGUMENT_CONSTANT)
		return !*text;
	/* An address that has no register counts from the probe, which is where rip points. */
	source->base = RIP;
	text += *text == '(';
	if (*text == '%' && !parse_register(&text, &source->base))
		return false;
	if (source->base == RIP)
		source->value -= site;
	if (*text != ',')
		return true;
	text++;
	if (!parse_register(&text, &source->index))
		return false;
	source->scale = *text == ',' ? strtoul(text + 1, NULL, 10) : 1;
	return true;
}

/* Each argument is SIZE@OPERAND, where a minus means signed, and an f floating-point. */
static struct weir_signature parse_arguments(struct weir_module *module,
					     const struct weir_usdt_note *note,
					     struct weir_site *site)
{
	struct weir_signature signature = { .known = true };
	char operand[OPERAND_SIZE];
	int length;

	for (const char *text = note->arguments; signature.count < WEIR_SIGNATURE_ARGUMENTS &&
						 sscanf(text, "%255s%n", operand, &length) == 1;
	     text += length) {
		struct weir_argument_source *source = &site->arguments.each[signature.count];
		struct weir_scalar *scalar = &signature.arguments[signature.count++];
		const char *place = strchr(operand, '@');
		long size =
			place ? strtol(operand, NULL, 10) : (long)weir_module_pointer_size(module);

		source->size = scalar->size = WEIR_MIN((size_t)labs(size), sizeof(uint64_t));
		scalar->type = size < 0 ? WEIR_VALUE_SIGNED : WEIR_VALUE_UNSIGNED;
		if (place && place != operand && place[-1] == 'f')
			scalar->type = WEIR_VALUE_FLOAT;
		scalar->is_unreadable = scalar->is_lost =
			(scalar->type == WEIR_VALUE_FLOAT && labs(size) != sizeof(float) &&
			 labs(size) != sizeof(double)) ||
			!parse_operand(module, note->address, place ? place + 1 : operand, source);
		if (scalar->is_lost)
			*source = (struct weir_argument_source){ 0, WEIR_ARGUMENT_CONSTANT };
	}
	return signature;
}

/* The places may differ in what they pass, as where one has a constant. */
static void merge(struct weir_signature *merged, const struct weir_signature *own)
{
	if (!merged->known)
		*merged = *own;
	merged->count = WEIR_MIN(merged->count, own->count);
	for (size_t index = 0; index < merged->count; index++) {
		struct weir_scalar *scalar = &merged->arguments[index];
		bool is_lost = scalar->is_lost || own->arguments[index].is_lost;

		if (own->arguments[index].size > scalar->size)
			*scalar = own->arguments[index];
		scalar->is_unreadable = scalar->is_lost = is_lost;
	}
}

/* The linker leaves the notes of code that it has dropped. A probe may be there already. */
static bool has_code(struct weir_module *module, const struct weir_usdt_note *note)
{
	const uint8_t *code = weir_module_bytes(module, note->address, 1);

	return weir_module_is_code(module, note->address) && code &&
	       (*code == OPCODE_NOP || *code == 0x0f || *code == 0xcc);
}

static void add_site(const struct weir_usdt_note *note, struct weir_function *function)
{
	struct weir_module *module = function->module;
	struct weir_site site = { .address = note->address, .kind = WEIR_SITE_ENTRY };

	if (!has_code(module, note) || !weir_module_offset_of(module, note->address, &site.offset))
		return;
	if (note->semaphore)
		weir_module_offset_of(module, note->semaphore, &site.semaphore);
	const struct weir_signature own = parse_arguments(module, note, &site);

	merge(&function->signature, &own);
	weir_buffer_append(&function->sites, &site, sizeof(site));
	function->entry_count = WEIR_BUFFER_COUNT(&function->sites, struct weir_site);
}

const char *weir_usdt_provider(const char *text)
{
	const char *last = strrchr(text, ':');
	const char *before = last ? memrchr(text, ':', last - text) : NULL;
	const char *provider = before ? before + 1 : text;

	return last && last != provider && last[1] ? provider : NULL;
}

/* Keeps the name that is nearest to `wanted` in `nearest`. */
static void search_module(const char *wanted, struct weir_function *function,
			  struct weir_buffer *nearest, size_t *distance)
{
	WEIR_AUTO_BUFFER struct weir_buffer notes = { 0 };
	char name[OPERAND_SIZE];

	weir_usdt_read_notes(function->module, &notes);
	weir_for_each_item(struct weir_usdt_note, note, &notes) {
		struct weir_suggestion suggestion = { wanted, nearest->data, *distance };

		snprintf(name, sizeof(name), "%s:%s", note->provider, note->name);
		if (!strcmp(name, wanted))
			add_site(note, function);
		weir_suggestion_offer(&suggestion, name);
		if (suggestion.best != name)
			continue;
		*distance = suggestion.distance;
		nearest->size = 0;
		weir_buffer_printf(nearest, "%s", name);
	}
}

/* Leaves `only` as it is if the text names no library. */
static struct weir_error *find_library(struct weir_program *program, const char *text,
				       struct weir_module **only)
{
	const char *provider = weir_usdt_provider(text);
	WEIR_AUTO_FREE char *library = strndup(text, provider - text - (provider != text));

	if (!library)
		return weir_error_no_memory();
	return *library ? weir_program_find_library(program, library, only) : NULL;
}

static void add_names(struct weir_module *module, const char *pattern, struct weir_buffer *names)
{
	WEIR_AUTO_BUFFER struct weir_buffer notes = { 0 };
	char name[OPERAND_SIZE];

	weir_usdt_read_notes(module, &notes);
	weir_for_each_item(struct weir_usdt_note, note, &notes) {
		snprintf(name, sizeof(name), "%s:%s", note->provider, note->name);
		bool is_wanted = !fnmatch(pattern, name, 0) && has_code(module, note);

		for (size_t at = 0; is_wanted && at < names->size;
		     at += strlen(names->data + at) + 1)
			is_wanted = strcmp(names->data + at, name) != 0;
		if (is_wanted)
			weir_buffer_append(names, name, strlen(name) + 1);
	}
}

struct weir_error *weir_usdt_find_names(struct weir_program *program, const char *text,
					struct weir_buffer *names)
{
	struct weir_module *only = NULL, *module;

	WEIR_TRY(find_library(program, text, &only));
	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		if (!only || module == only)
			add_names(module, weir_usdt_provider(text), names);
	}
	return names->failed ? weir_error_no_memory() : NULL;
}

struct weir_error *weir_usdt_find(struct weir_program *program, const char *text, size_t *next,
				  struct weir_function *function)
{
	const char *wanted = weir_usdt_provider(text);
	WEIR_AUTO_BUFFER struct weir_buffer nearest = { 0 };
	struct weir_module *only = NULL, *module;
	size_t distance = 0;

	*function = (struct weir_function){ 0 };
	WEIR_TRY(find_library(program, text, &only));
	while (!function->entry_count && (module = weir_program_module(program, (*next)++))) {
		function->module = module;
		if (!only || module == only)
			search_module(wanted, function, &nearest, &distance);
	}
	if (function->entry_count)
		return function->sites.failed ? weir_error_no_memory() : NULL;
	function->module = NULL;
	if (nearest.size)
		return weir_error_with_errno(ENOENT,
					     "there is no static probe '%s'; did you mean '%s'?",
					     wanted, nearest.data);
	return weir_error_with_errno(
		ENOENT, "there is no static probe '%s' in %s%s; 'weir list usdt' shows them",
		wanted, weir_module_name(only ?: weir_program_module(program, 0)),
		only ? ""
		     : " or the libraries that it links, and one that is loaded later must be named first");
}
