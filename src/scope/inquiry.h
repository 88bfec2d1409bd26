/* Asks another program, such as systemctl or podman. No shell sees the words. */
#pragma once

#include "base/buffer.h"

/* Replaces `answer` with its output and a NUL. Returns whether it exists, and has succeeded in
 * time. */
bool weir_inquire(const char *const *words, struct weir_buffer *answer);
