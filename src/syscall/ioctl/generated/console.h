/* Generated from console.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_key_tables;
extern const struct weir_constants weir_key_modifiers;
extern const struct weir_constants weir_key_types;
#define UAPI_KT_LATIN 0x0
#define UAPI_KT_FN 0x1
#define UAPI_KT_SPEC 0x2
#define UAPI_KT_PAD 0x3
#define UAPI_KT_DEAD 0x4
#define UAPI_KT_CONS 0x5
#define UAPI_KT_CUR 0x6
#define UAPI_KT_SHIFT 0x7
#define UAPI_KT_META 0x8
#define UAPI_KT_ASCII 0x9
#define UAPI_KT_LOCK 0xa
#define UAPI_KT_LETTER 0xb
#define UAPI_KT_SLOCK 0xc
#define UAPI_KT_DEAD2 0xd
#define UAPI_KT_BRL 0xe
extern const struct weir_constants weir_key_actions;
extern const struct weir_constants weir_font_operations;
#define UAPI_KD_FONT_OP_SET 0x0
#define UAPI_KD_FONT_OP_GET 0x1
#define UAPI_KD_FONT_OP_SET_DEFAULT 0x2
#define UAPI_KD_FONT_OP_COPY 0x3
#define UAPI_KD_FONT_OP_SET_TALL 0x4
#define UAPI_KD_FONT_OP_GET_TALL 0x5
extern const struct weir_constants weir_font_flags;
