/*
 * The helper process, in which the catchers live. It has a session of its own, so it goes on while
 * weir is stopped. It ends with weir, and the kernel then lets go of every thread that it holds.
 */
#pragma once

#include "capture/parking/desk.h"

/*
 * Returns the pid, or -1 and sets errno. The process has no exit signal, so a wait for any child
 * elsewhere in the program passes it over. `news_fd` is the writing end of a pipe.
 */
pid_t weir_helper_start(struct weir_desk *desk, struct weir_marks *marks, int bells_fd,
			int news_fd);
