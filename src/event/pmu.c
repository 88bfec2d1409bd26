#include "event/pmu.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
	LINE_SIZE = 256,
	WORD_BITS = 64,
};

static bool read_line(const char *pmu, const char *folder, const char *name, char line[LINE_SIZE])
{
	char path[PATH_MAX];

	if (!pmu)
		return false;
	snprintf(path, sizeof(path), WEIR_PMU_DIRECTORY "/%s/%s/%s", pmu, folder, name);
	WEIR_AUTO_FCLOSE FILE *file = fopen(path, "re");
	if (!file || !fgets(line, LINE_SIZE, file))
		return false;
	line[strcspn(line, "\n")] = '\0';
	return true;
}

bool weir_pmu_find(const char *pmu, uint32_t *type)
{
	char line[LINE_SIZE];

	if (!read_line(pmu, ".", "type", line))
		return false;
	*type = strtoul(line, NULL, 10);
	return true;
}

static __u64 *config_word(const char *name, size_t length, struct perf_event_attr *attributes)
{
	static const char *const names[] = { "config", "config1", "config2" };
	__u64 *words[] = { &attributes->config, &attributes->config1, &attributes->config2 };

	for (size_t index = 0; index < WEIR_COUNT(names); index++) {
		if (length == strlen(names[index]) && strncmp(name, names[index], length) == 0)
			return words[index];
	}
	return NULL;
}

bool weir_pmu_deposit(const char *format, uint64_t value, struct perf_event_attr *attributes)
{
	char *next = strchrnul(format, ':');
	__u64 *word = config_word(format, next - format, attributes);

	while (word && *next) {
		unsigned long bit = strtoul(next + 1, &next, 10);
		unsigned long last = *next == '-' ? strtoul(next + 1, &next, 10) : bit;

		for (; bit <= last && bit < WORD_BITS; bit++, value >>= 1)
			*word = (*word & ~(1ULL << bit)) | (value & 1) << bit;
	}
	return word && value == 0;
}

static struct weir_error *apply_term(const char *pmu, char *term,
				     struct perf_event_attr *attributes)
{
	char *text = term;
	const char *name = strsep(&text, "=");
	__u64 *word = config_word(name, strlen(name), attributes);
	char line[LINE_SIZE];
	char *end = NULL;

	if (!text && read_line(pmu, "events", name, line))
		return weir_pmu_apply_terms(pmu, line, attributes);
	errno = 0;
	uint64_t value = text ? strtoull(text, &end, 0) : 1;
	if (text && (!isdigit((unsigned char)*text) || *end || errno))
		return weir_error_create("'%s' is not a number for the term '%s'", text, name);
	if (strcmp(name, "period") == 0 || strcmp(name, "freq") == 0) {
		if (!text || !value || value > INT64_MAX)
			return weir_error_create("the term '%s' needs a value above 0", name);
		attributes->freq = strcmp(name, "freq") == 0;
		attributes->sample_period = value;
	} else if (word) {
		*word = value;
	} else if (!read_line(pmu, "format", name, line)) {
		return weir_error_create("unknown event term '%s'; every event has period and freq",
					 name);
	} else if (!weir_pmu_deposit(line, value, attributes)) {
		return weir_error_create("the value of the term '%s' does not fit in %s", name,
					 line);
	}
	return NULL;
}

struct weir_error *weir_pmu_apply_terms(const char *pmu, char *terms,
					struct perf_event_attr *attributes)
{
	for (char *term; (term = strsep(&terms, ","));) {
		if (*term)
			WEIR_TRY(apply_term(pmu, term, attributes));
	}
	return NULL;
}
