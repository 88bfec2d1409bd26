/* Generated from flash.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_mtd_types;
extern const struct weir_constants weir_mtd_flags;
extern const struct weir_constants weir_mtd_modes;
extern const struct weir_constants weir_mtd_corrections;
extern const struct weir_constants weir_mtd_file_modes;
extern const struct weir_constants weir_mtd_otp_modes;
extern const struct weir_constants weir_ubi_volume_types;
extern const struct weir_constants weir_ubi_volume_flags;
extern const struct weir_constants weir_ubi_data_types;
extern const struct weir_constants weir_ubi_properties;
