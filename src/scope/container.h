/* The cgroup of a container of Docker, Podman, containerd or CRI-O. */
#pragma once

#include "base/error.h"

/* Gives its path below `root`. `name` is a name, an id or the start of one. */
struct weir_error *weir_container_locate(const char *root, const char *name, char **path);
