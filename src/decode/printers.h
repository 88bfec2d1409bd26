/* Every printer, by its number from syscall/printers.h. */
#pragma once

#include "decode/decoder.h"

extern weir_printer *const weir_printers[];
