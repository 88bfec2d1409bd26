/* The socket calls. */
#include <errno.h>

#include "syscall/net/net.h"
#include "syscall/net/printers.h"
#include "syscall/net/rows.h"
#include "syscall/plan/planner.h"

/* The kernel ignores it if the address, whose argument the type's count names, is NULL. */
static void print_address_length(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->args[value->type->count])
		weir_decode_plain(decoder, value);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

static void print_protocol(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_variant *variant =
		weir_variant_find(weir_protocol_variants, (uint32_t)decoder->args[0]);

	if (variant)
		weir_decode_number(decoder, value->name, variant->type, value->number);
	else
		weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_UNSIGNED, NULL);
}

static void print_option_level(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool family = value->number == UAPI_AF_VSOCK;
	const char *name = weir_constant_name(family ? &weir_address_families : &weir_socket_levels,
					      value->number);

	decoder->emitter->ops->constant(decoder->emitter, value->name, (uint32_t)value->number,
					WEIR_FORMAT_HEX, name, "SOL_??");
}

static void collect_option(struct weir_planner *planner, uint32_t option)
{
	size_t level = weir_plan_if(planner, WEIR_PLAN_ARG0 + 1, UINT32_MAX, UAPI_SOL_SOCKET);
	size_t name = weir_plan_if(planner, WEIR_PLAN_ARG0 + 2, UINT32_MAX, option);

	weir_plan_collect(planner);
	weir_plan_end_if(planner, name);
	weir_plan_end_if(planner, level);
}

/* Filters are rare and may be long, so they are left to the collector. */
static void plan_option(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	weir_plan_copy(planner, source, 1,
		       WEIR_MAX(planner->detail->string_limit + 1, WEIR_LONGEST_TYPED_OPTION));
	collect_option(planner, UAPI_SO_ATTACH_FILTER);
	if (source->out && planner->detail->processes)
		collect_option(planner, UAPI_SO_PEERCRED);
	if (!source->out)
		collect_option(planner, UAPI_SO_ATTACH_REUSEPORT_CBPF);
	else if (planner->detail->fds)
		collect_option(planner, UAPI_SO_PEERPIDFD);
}

/* After a failure, the new length means something only as the room that is needed. */
static void print_option_length(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value length = *value;

	length.out &= !decoder->failed || decoder->result == -ERANGE;
	weir_decode_plain(decoder, &length);
}

/* clang-format off */
#define SOCKFD { "fd", FD }
#define DOMAIN_AND_TYPE \
	{ "domain", ENUM(address_families) }, { "type", NUMBER(HEX, BYTES(4), PRINTER(weir_print_socket_type)) }
#define GIVEN_ADDRESS(at) { "addr", SOCKADDR, IN, BY((at) + 1) }, { "addrlen", INT }
#define RETURNED_ADDRESS(at) \
	{ "addr", SOCKADDR, OUT, BY_LENGTH((at) + 1) }, \
	{ "addrlen", TYPE(WEIR_KIND_LENGTH, WORD, .count = (at), PRINTER(print_address_length)), INOUT, .flags = WEIR_FIELD_EVEN_FAILED }
#define MESSAGE_FLAGS { "flags", FLAGS(message_flags) }
#define SENT { "buf", &weir_type_socket_data, IN, BY(2) }, { "len", ULONG }, MESSAGE_FLAGS
#define RECEIVED \
	{ "buf", &weir_type_socket_data, OUT, BY_RESULT_UP_TO(2) }, { "len", ULONG }, MESSAGE_FLAGS
#define OPTION(printer) \
	{ "level", NUMBER(SIGNED, BYTES(4), PRINTER(print_option_level)) }, \
	{ "optname", NUMBER(UNSIGNED, BYTES(4), PRINTER(printer)) }
#define OPTION_VALUE BUFFER_WITH(PRINTER(weir_print_option_value), .plan = plan_option)
#define RECVMMSG(call, timespec) \
	{ SYS(call), CLASS_NET, \
	  FIELDS(SOCKFD, { "msgvec", &weir_type_received_messages, INOUT, BY(2) }, \
		 { "vlen", UINT }, MESSAGE_FLAGS, { "timeout", POINTER(timespec), INOUT }), \
	  NUMBER(UNSIGNED, WORD, PRINTER(weir_print_recvmmsg_result)), PRINTER(weir_print_recvmmsg) }

const struct weir_row weir_socket_rows[] = {
	{ SYS(socket), CLASS_NET,
	  FIELDS(DOMAIN_AND_TYPE, { "protocol", NUMBER(UNSIGNED, WORD, PRINTER(print_protocol)) }), FD },
	{ SYS(socketpair), CLASS_NET,
	  FIELDS(DOMAIN_AND_TYPE, { "protocol", ULONG },
		 { "sv", &weir_type_fd_pair, OUT }) },
	{ SYS(bind), CLASS_NET, FIELDS(SOCKFD, GIVEN_ADDRESS(1)) },
	{ SYS(connect), CLASS_NET, FIELDS(SOCKFD, GIVEN_ADDRESS(1)) },
	{ SYS(listen), CLASS_NET, FIELDS(SOCKFD, { "backlog", INT }) },
	{ SYS(accept), CLASS_NET, FIELDS(SOCKFD, RETURNED_ADDRESS(1)), FD },
	{ SYS(accept4), CLASS_NET,
	  FIELDS(SOCKFD, RETURNED_ADDRESS(1), { "flags", FLAGS(socket_flags) }), FD },
	{ SYS(getsockname), CLASS_NET, FIELDS(SOCKFD, RETURNED_ADDRESS(1)) },
	{ SYS(getpeername), CLASS_NET, FIELDS(SOCKFD, RETURNED_ADDRESS(1)) },
	{ SYS(shutdown), CLASS_NET, FIELDS(SOCKFD, { "how", ENUM(shutdown_modes) }) },

	{ SYS(send), CLASS_NET, FIELDS(SOCKFD, SENT) },
	{ SYS(recv), CLASS_NET, FIELDS(SOCKFD, RECEIVED) },
	{ SYS(sendto), CLASS_NET, FIELDS(SOCKFD, SENT, GIVEN_ADDRESS(4)) },
	{ SYS(recvfrom), CLASS_NET, FIELDS(SOCKFD, RECEIVED, RETURNED_ADDRESS(4)) },
	{ SYS(sendmsg), CLASS_NET,
	  FIELDS(SOCKFD, { "msg", &weir_type_sent_message }, MESSAGE_FLAGS) },
	{ SYS(recvmsg), CLASS_NET,
	  FIELDS(SOCKFD, { "msg", &weir_type_received_message, INOUT }, MESSAGE_FLAGS),
	  PRINTER(weir_print_recvmsg) },
	{ SYS(sendmmsg), CLASS_NET,
	  FIELDS(SOCKFD,
		 { "msgvec", &weir_type_sent_messages, OUT, BY(2), .flags = WEIR_FIELD_EVEN_FAILED },
		 { "vlen", UINT }, MESSAGE_FLAGS) },
	RECVMMSG(recvmmsg, &weir_type_timespec),
	RECVMMSG(recvmmsg_time64, &weir_type_timespec64),

	{ SYS(setsockopt), CLASS_NET,
	  FIELDS(SOCKFD, OPTION(weir_print_set_option), { "optval", OPTION_VALUE, IN, BY(4) },
		 { "optlen", INT }) },
	{ SYS(getsockopt), CLASS_NET,
	  FIELDS(SOCKFD, OPTION(weir_print_get_option), { "optval", OPTION_VALUE, OUT, BY_LENGTH(4) },
		 { "optlen", TYPE(WEIR_KIND_LENGTH, WORD, PRINTER(print_option_length)), INOUT,
		   .flags = WEIR_FIELD_EVEN_FAILED }) },

	/* What is left of it: calls that it does not know, and arguments that cannot be read. */
	{ SYS(socketcall), CLASS_DESC, FIELDS({ "call", ENUM(socket_calls) }, { "args", ADDRESS }) },
	{ 0 },
};
/* clang-format on */
