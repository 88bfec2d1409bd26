/* Reading a small file whole, such as one of /proc or tracefs, whose size stat does not know. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Appends to `content`, and leaves a NUL after it. `directory` is as for openat. */
struct weir_error *weir_file_read(int directory, const char *path, struct weir_buffer *content);
