/* More shorthands, for the requests of drivers. */
#pragma once

#include "syscall/ioctl/ioctl.h"
#include "syscall/ioctl/printers.h"

/* clang-format off */
/* Requests that are not among the cases keep their bytes in JSON. */
#define DRIVER(cases) { CHOICE(1, cases, .otherwise = weir_unknown_ioctls), { 0 } }

/* {question} => {answer}. Both types are of one struct. */
#define ANSWERS(name, question, answer) ANSWERS_WITH(name, question, answer, weir_print_answer)
/* The same, with a printer that decides whether there is an answer. */
#define ANSWERS_WITH(name, question, answer, printer) FIELDS( \
	{ name, POINTER(question, .flags = WEIR_TYPE_COMMAND), .flags = WEIR_FIELD_NOTED }, \
	{ name, POINTER(answer, PRINTER(printer)), OUT, AT(2), .flags = WEIR_FIELD_EVEN_FAILED })
/* For a named type, like MEMBERS. */
#define SIZED(bytes, ...) { MEMBERS(__VA_ARGS__), BYTES(bytes) }
#define OF(bytes, ...) TYPE(MEMBERS(__VA_ARGS__), BYTES(bytes))
/* The first member of an answer, if it is the last of the question: count=1 => 2. */
#define BECOMES(kind, bytes) NUMBER(kind, BYTES(bytes), PRINTER(weir_print_new_value))

/* An array in a struct: all of it, or with a count only so many. -s cuts it. */
#define SOME(type, most) TYPE(WEIR_KIND_ELEMENTS, .element = (type), .count = (most), PRINTER(weir_print_some))
#define SPARE(name, type, number) { name, ELEMENTS(type, number), NONZERO }
#define ENUM8(table) ENUM_OF(table, BYTES(1))
#define ENUM16(table) ENUM_OF(table, BYTES(2))
#define ENUM64(table) ENUM_OF(table, BYTES(8))
#define FLAGS64(table) FLAGS_OF(table, BYTES(8))
#define ADDRESS64 NUMBER(ADDRESS, BYTES(8))
#define UUID OPAQUE(16, 16, weir_print_uuid)
/* clang-format on */
