/*
 * weir --complete WORD...: what the last word can become, for the scripts in completions/. The
 * first line of the answer is one of these:
 *
 *   words      whole words follow, one a line, each with a tab and what it means
 *   files N    a file name starts after N characters of the word
 *   command N  word N, where weir itself is 0, starts a command line of its own
 */
#pragma once

#include "cli/options.h"

/* `commands` and `words` end with a NULL. */
void complete(const struct command *const *commands, char **words);
