/* The decoders, as the collector uses them: to learn which memory a call needs. */
#pragma once

#include "record/fetcher.h"

struct weir_detail;

/* `detail` must outlive the walker. Any number of threads may use it at once. */
struct weir_walker weir_decode_walker(const struct weir_detail *detail);
