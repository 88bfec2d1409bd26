/* The terminal of `weir top`. It is restored however weir ends, even by SIGKILL. */
#pragma once

#include "base/error.h"

struct screen;

/* Takes the terminal of standard output, which shows no change until the first screen_show(). */
struct weir_error *screen_open(struct screen **result);
void screen_close(struct screen *screen);

/* Is readable when a key may have been pressed; -1 without a keyboard. */
int screen_fd(const struct screen *screen);
/* The next key, or 0. A new size of the window counts as a key. */
int screen_key(struct screen *screen);

/* Empties the picture, and returns how many lines it has. */
int screen_begin(struct screen *screen);
/* Puts ASCII lines from `line` on, the first `marked` in reverse video. Returns the next line. */
int screen_put(struct screen *screen, int line, int end, const char *text, size_t size, int marked);
/* `whole` is for after something else has written to the terminal. */
void screen_show(struct screen *screen, bool whole);
