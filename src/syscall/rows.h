/*
 * The shorthands in which rows and types are written; see docs/adding-a-syscall.md. The names are
 * short, so only files of tables include this, and no header does.
 */
#pragma once

#include "syscall/common/generated/common.h"
#include "syscall/common/printers.h"
#include "syscall/common/types.h"
#include "syscall/table.h"

/* clang-format off */
#define SYS(name) WEIR_SYS_##name
#define PRINTER(function) .printer = (function)
#define ONLY_X86_64 .abis = 1 << WEIR_ABI_X86_64
#define ONLY_I386 .abis = 1 << WEIR_ABI_I386

#define CLASS_FILE WEIR_CLASS_FILE
#define CLASS_DESC WEIR_CLASS_DESC
#define CLASS_PROCESS WEIR_CLASS_PROCESS
#define CLASS_NET WEIR_CLASS_NET
#define CLASS_SIGNAL WEIR_CLASS_SIGNAL
#define CLASS_IPC WEIR_CLASS_IPC
#define CLASS_MEMORY WEIR_CLASS_MEMORY
#define CLASS_CREDS WEIR_CLASS_CREDS
#define CLASS_CLOCK WEIR_CLASS_CLOCK
#define CLASS_PURE WEIR_CLASS_PURE
#define CLASS_STAT (WEIR_CLASS_STAT | WEIR_CLASS_ANY_STAT)
#define CLASS_LSTAT (WEIR_CLASS_LSTAT | WEIR_CLASS_ANY_STAT)
#define CLASS_FSTAT (WEIR_CLASS_FSTAT | WEIR_CLASS_ANY_STAT)
#define CLASS_STATFS (WEIR_CLASS_STATFS | WEIR_CLASS_ANY_STATFS)
#define CLASS_FSTATFS (WEIR_CLASS_FSTATFS | WEIR_CLASS_ANY_STATFS)

/* A field is { name, type, direction, count, ... }. */
#define FIELDS(...) (const struct weir_field[]){ __VA_ARGS__, { 0 } }
#define IN WEIR_IN
#define OUT WEIR_OUT
#define INOUT WEIR_INOUT
#define BY(field) .source = (WEIR_SOURCE_FIELD | (field))
#define BY_LENGTH(field) .source = (WEIR_SOURCE_LENGTH | (field))
#define BY_RESULT .source = WEIR_SOURCE_RESULT
#define BY_RESULT_UP_TO(field) .source = (WEIR_SOURCE_RESULT | WEIR_SOURCE_FIELD | (field))
#define IF_BITS(field, bits) .if_field = (field), .if_bits = (bits)
#define AT(position) .place = { (position) + 1, (position) + 1 }
#define AT_EACH(x86_64, i386) .place = { (x86_64) + 1, (i386) + 1 }
#define LABELLED .flags = WEIR_FIELD_LABELLED
#define VERBOSE .flags = WEIR_FIELD_VERBOSE
/* Input that is shown at the exit, by a printer that also looks at what the kernel has left. */
#define READ_BACK .flags = (WEIR_FIELD_AT_EXIT | WEIR_FIELD_NOTED | WEIR_FIELD_EVEN_FAILED)
#define NEWER .flags = WEIR_FIELD_NEWER
#define NONZERO .flags = WEIR_FIELD_NONZERO

/* Types. Where one ends in "...", more members of struct weir_type may follow: PRINTER(x). */
#define TYPE(...) (&(const struct weir_type){ __VA_ARGS__ })
#define BYTES(bytes) .size = { bytes, bytes }
#define WORD .size = { 8, 4 }
#define NUMBER(kind, ...) TYPE(WEIR_KIND_##kind, __VA_ARGS__)

#define S8 NUMBER(SIGNED, BYTES(1))
#define S16 NUMBER(SIGNED, BYTES(2))
#define INT (&weir_type_int)
#define S64 (&weir_type_s64)
#define LONG (&weir_type_long)
#define U8 NUMBER(UNSIGNED, BYTES(1))
#define U16 NUMBER(UNSIGNED, BYTES(2))
#define UINT (&weir_type_uint)
#define U64 (&weir_type_u64)
#define ULONG (&weir_type_ulong)
#define HEX8 NUMBER(HEX, BYTES(1))
#define HEX16 NUMBER(HEX, BYTES(2))
#define HEX32 (&weir_type_hex32)
#define HEX64 (&weir_type_hex64)
#define HEX_LONG (&weir_type_hex_long)
#define ADDRESS (&weir_type_address)
#define UNREAD NUMBER(ADDRESS, WORD, PRINTER(weir_print_unread))
#define FD (&weir_type_fd)
#define DIRFD (&weir_type_dirfd)
#define PID (&weir_type_pid)
#define GROUP_ID NUMBER(PID, BYTES(4), .flags = WEIR_TYPE_GROUP)
#define UID (&weir_type_uid)
#define UID16 NUMBER(UID, BYTES(2))
#define MODE (&weir_type_mode)
#define FILE_MODE NUMBER(OCTAL, BYTES(2), PRINTER(weir_print_file_mode))
#define DEVICE NUMBER(HEX, BYTES(4), PRINTER(weir_print_device))
#define SIGNAL (&weir_type_signal)
#define ENUM(table) ENUM_OF(table, BYTES(4))
#define FLAGS(table) FLAGS_OF(table, BYTES(4))
#define ENUM_OF(table, ...) NUMBER(ENUM, .constants = &weir_##table, __VA_ARGS__)
#define FLAGS_OF(table, ...) NUMBER(FLAGS, .constants = &weir_##table, __VA_ARGS__)

#define PATH (&weir_type_path)
#define STRING (&weir_type_string)
#define BUFFER (&weir_type_buffer)
#define DATA (&weir_type_data)
#define IOVECS (&weir_type_iovecs)
#define LENGTH (&weir_type_length)
#define STRING_WITH(...) TYPE(WEIR_KIND_STRING, WORD, __VA_ARGS__)
/* A string of which the kernel reads no more than so many bytes. */
#define BOUNDED(most) STRING_WITH(.count = (most), PRINTER(weir_print_bounded_string))
#define BUFFER_WITH(...) TYPE(WEIR_KIND_BUFFER, WORD, __VA_ARGS__)
#define POINTER(type, ...) TYPE(WEIR_KIND_POINTER, WORD, .element = type, __VA_ARGS__)
#define ARRAY(type, ...) TYPE(WEIR_KIND_ARRAY, WORD, .element = type, __VA_ARGS__)
/* A pointer that only its printer can follow. The thread stops for the collector. */
#define COLLECTED(name) TYPE(WEIR_KIND_ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT, PRINTER(name))

/* For a named type: const struct weir_type t = { MEMBERS({ "a", INT }, { "b", LONG }) }; */
#define MEMBERS(...) WEIR_KIND_STRUCT, .fields = FIELDS(__VA_ARGS__)
#define STRUCT(...) TYPE(MEMBERS(__VA_ARGS__))
/* A struct that is known by its sizes, and shown by a printer. */
#define OPAQUE(x86_64, i386, name) TYPE(WEIR_KIND_STRUCT, .size = { x86_64, i386 }, PRINTER(name))
#define ELEMENTS(type, number) TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = (number))
#define CHARS(number) TYPE(WEIR_KIND_CHARS, .flags = WEIR_TYPE_TERMINATED, .count = (number))
#define RAW_BYTES(number) TYPE(WEIR_KIND_CHARS, .flags = WEIR_TYPE_HEX, .count = (number))
#define PADDING(number) { NULL, RAW_BYTES(number) }
/*
 * A counted pointer to a struct that can grow. Up to a page is captured, and what lies past the
 * members is shown as bytes. Before a choice, a hidden member must mark the end.
 */
#define GROWING(least, ...) POINTER(TYPE(MEMBERS(__VA_ARGS__), BYTES(WEIR_LARGEST_STRUCT)), \
	.count = (least), PRINTER(weir_print_growing_struct))

/* The last of a list of fields: CHOICE(1, cases, .otherwise = FIELDS(...), .mask = 0x7f). */
#define CHOICE(field, table, ...) { NULL, TYPE(WEIR_KIND_CHOICE, .choice = \
	&(const struct weir_choice){ table, WEIR_COUNT(table), __VA_ARGS__ }), BY(field) }
/* clang-format on */
