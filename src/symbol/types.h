/* What DWARF says of types: which are scalars, and where their fields and elements lie. */
#pragma once

#include "base/suggest.h"
#include "symbol/dwarf.h"
#include "symbol/signature.h"

struct weir_dwarf_field {
	Dwarf_Die type;
	uint64_t bit_position; /* from the start of the outermost struct */
	uint64_t bit_size;     /* 0 unless it is a bit-field */
};

/* The type of `die` without typedefs and qualifiers. Returns false for void. */
bool weir_dwarf_type_of(Dwarf_Die *die, Dwarf_Die *type);
bool weir_dwarf_type_is_pointer(Dwarf_Die *type);
bool weir_dwarf_type_has_fields(Dwarf_Die *type);
/* Its size is 0 unless the type is a number, an enum or a pointer of at most 8 bytes. */
struct weir_scalar weir_dwarf_type_scalar(Dwarf_Die *type);
bool weir_dwarf_type_points_to_text(Dwarf_Die *type, bool must_be_constant);
/* To one that is defined. A volatile one may be a device's registers, which must not be read. */
bool weir_dwarf_type_points_to_struct(Dwarf_Die *type, Dwarf_Die *target);
/* Whether it starts with a pointer to bytes and their number, as the texts of Go and Rust do. */
bool weir_dwarf_type_is_counted_text(Dwarf_Die *type);
/* Whether it is an array of char. The length is 0 where it is not known. */
bool weir_dwarf_type_is_characters(Dwarf_Die *type, uint64_t *length);
uint64_t weir_dwarf_enumerator_value(Dwarf_Die *enumerator);
/* Fails for a static member and a virtual base, which have no fixed place in the object. */
bool weir_dwarf_locate_member(Dwarf_Die *member, struct weir_dwarf_field *field);
/* Replaces the mere declaration of a struct with its definition, if the module has one. */
bool weir_dwarf_type_complete(struct weir_module *module, Dwarf_Die *type);
/* Also looks in base classes and unnamed members, and offers every name that it passes. */
bool weir_dwarf_type_find_field(Dwarf_Die *type, struct weir_suggestion *name,
				struct weir_dwarf_field *field);
/* The number of dimensions. `lengths` gets the first `room` of them, with 0 where unknown. */
size_t weir_dwarf_type_dimensions(Dwarf_Die *array, uint64_t *lengths, size_t room);
