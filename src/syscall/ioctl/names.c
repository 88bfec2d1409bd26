/* The name of an ioctl request. */
#include <asm/ioctl.h>

#include "syscall/ioctl/generated/ioctl.h"
#include "syscall/ioctl/generated/requests.h"
#include "syscall/ioctl/printers.h"

enum {
	LONGEST_NAME = 1024,
	READ_WRITE = _IOC_READ | _IOC_WRITE,
};

enum parameters {
	SIZE = 1 << 0,
	INDEX = 1 << 1, /* the number, less the first of its range */
};

/* Requests that the headers define by a macro with parameters. */
struct macro {
	const char *name;
	uint8_t type;
	uint8_t direction;
	uint8_t first;
	uint8_t parameters;
	uint8_t more; /* numbers after the first */
	const struct weir_constants *indexes;
};

static const struct macro macros[] = {
	{ "EVIOCGNAME", 'E', _IOC_READ, 0x06, SIZE },
	{ "EVIOCGPHYS", 'E', _IOC_READ, 0x07, SIZE },
	{ "EVIOCGUNIQ", 'E', _IOC_READ, 0x08, SIZE },
	{ "EVIOCGPROP", 'E', _IOC_READ, 0x09, SIZE },
	{ "EVIOCGMTSLOTS", 'E', _IOC_READ, 0x0a, SIZE },
	{ "EVIOCGKEY", 'E', _IOC_READ, 0x18, SIZE },
	{ "EVIOCGLED", 'E', _IOC_READ, 0x19, SIZE },
	{ "EVIOCGSND", 'E', _IOC_READ, 0x1a, SIZE },
	{ "EVIOCGSW", 'E', _IOC_READ, 0x1b, SIZE },
	{ "EVIOCGBIT", 'E', _IOC_READ, 0x20, INDEX | SIZE, 0x1f, &weir_input_event_types },
	{ "EVIOCGABS", 'E', _IOC_READ, 0x40, INDEX, 0x3f, &weir_input_axes },
	{ "EVIOCSABS", 'E', _IOC_WRITE, 0xc0, INDEX, 0x3f, &weir_input_axes },
	{ "HIDIOCGRAWNAME", 'H', _IOC_READ, 0x04, SIZE },
	{ "HIDIOCGRAWPHYS", 'H', _IOC_READ, 0x05, SIZE },
	{ "HIDIOCSFEATURE", 'H', READ_WRITE, 0x06, SIZE },
	{ "HIDIOCGFEATURE", 'H', READ_WRITE, 0x07, SIZE },
	{ "HIDIOCGRAWUNIQ", 'H', _IOC_READ, 0x08, SIZE },
	{ "HIDIOCSINPUT", 'H', READ_WRITE, 0x09, SIZE },
	{ "HIDIOCGINPUT", 'H', READ_WRITE, 0x0a, SIZE },
	{ "HIDIOCSOUTPUT", 'H', READ_WRITE, 0x0b, SIZE },
	{ "HIDIOCGOUTPUT", 'H', READ_WRITE, 0x0c, SIZE },
	{ "HIDIOCGPHYS", 'H', _IOC_READ, 0x12, SIZE },
	{ "JSIOCGNAME", 'j', _IOC_READ, 0x13, SIZE },
	{ "MIXER_READ", 'M', _IOC_READ, 0, INDEX, 0xff },
	{ "MIXER_WRITE", 'M', _IOC_WRITE, 0, INDEX, 0xff },
	{ "SPI_IOC_MESSAGE", 'k', _IOC_WRITE, 0, SIZE },
	{ "UI_GET_SYSNAME", 'U', _IOC_READ, 0x2c, SIZE },
};

static const struct macro *find_macro(uint32_t request)
{
	for (const struct macro *macro = macros; macro < macros + WEIR_COUNT(macros); macro++) {
		if (macro->type == _IOC_TYPE(request) && macro->direction == _IOC_DIR(request) &&
		    _IOC_NR(request) - macro->first <= macro->more)
			return macro;
	}
	return NULL;
}

static void spell_index(const struct weir_decoder *decoder, const struct macro *macro,
			unsigned int index, char *text, size_t room)
{
	const char *symbol = macro->indexes ? weir_constant_name(macro->indexes, index) : NULL;

	if (symbol)
		snprintf(text, room, "%s", symbol);
	else if (!macro->indexes || !index)
		snprintf(text, room, "%u", index);
	else if (decoder->emitter->style == WEIR_CONSTANTS_ABBREV)
		snprintf(text, room, "%#x /* %s */", index, macro->indexes->unknown);
	else
		snprintf(text, room, "%#x", index);
}

static void spell_macro(const struct weir_decoder *decoder, const struct macro *macro,
			uint32_t request, const char *other_names, char text[LONGEST_NAME])
{
	char index[64] = "", size[16] = "";

	if (macro->parameters & INDEX)
		spell_index(decoder, macro, _IOC_NR(request) - macro->first, index, sizeof(index));
	if (macro->parameters & SIZE)
		snprintf(size, sizeof(size), "%s%u", *index ? ", " : "", _IOC_SIZE(request));
	snprintf(text, LONGEST_NAME, "%s(%s%s)%s%s", macro->name, index, size,
		 other_names ? " or " : "", other_names ?: "");
}

static void spell_parts(uint32_t request, char text[LONGEST_NAME])
{
	static const char *const directions[] = {
		[_IOC_NONE] = "_IOC_NONE",
		[_IOC_WRITE] = "_IOC_WRITE",
		[_IOC_READ] = "_IOC_READ",
		[READ_WRITE] = "_IOC_READ|_IOC_WRITE",
	};

	snprintf(text, LONGEST_NAME, "_IOC(%s, %#x, %#x, %#x)", directions[_IOC_DIR(request)],
		 _IOC_TYPE(request), _IOC_NR(request), _IOC_SIZE(request));
}

void weir_print_ioctl_request(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_constants *const own[WEIR_ABI_COUNT] = {
		[WEIR_ABI_X86_64] = &weir_ioctl_requests_x86_64,
		[WEIR_ABI_I386] = &weir_ioctl_requests_i386,
	};
	uint32_t request = value->number;
	const struct macro *macro = find_macro(request);
	const char *symbol = weir_constant_name(&weir_ioctl_requests, request)
				     ?: weir_constant_name(&weir_ioctl_requests_ambiguous, request)
				     ?: weir_constant_name(own[decoder->abi], request);
	char text[LONGEST_NAME];

	if (macro)
		spell_macro(decoder, macro, request, symbol, text);
	else if (!symbol)
		spell_parts(request, text);
	weir_emit_named(decoder, value->name, request, WEIR_FORMAT_HEX,
			symbol && !macro ? symbol : text);
}
