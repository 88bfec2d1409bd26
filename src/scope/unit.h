/* The cgroup of a systemd unit. */
#pragma once

#include "base/error.h"

/* Gives its path below `root`, where it will be if the unit is not running. */
struct weir_error *weir_unit_locate(const char *root, const char *name, char **path);
