/* The reader shares its CPU with the program, whose threads should not wait long for it. */
#pragma once

/* For the calling thread. Call it once the command is started, which would inherit it. */
void slice_shorten(void);
