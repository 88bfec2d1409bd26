#include "base/parameters.h"

#include <stdbool.h>
#include <string.h>

size_t weir_name_before_parameters(const char *name)
{
	static const char keyword[] = "operator";
	const size_t keyword_length = strlen(keyword);
	const char *at = strrchr(name, ')');
	int depth = 1;

	if (!at || at[1 + strspn(at + 1, "const volatile &")])
		return strlen(name);
	while (depth && at != name) {
		at--;
		depth += (*at == ')') - (*at == '(');
	}
	size_t length = at - name;
	bool is_operator = length >= keyword_length &&
			   !memcmp(at - keyword_length, keyword, keyword_length) &&
			   (length == keyword_length || strchr(": ", *(at - keyword_length - 1)));

	return length && !is_operator ? length : strlen(name);
}
