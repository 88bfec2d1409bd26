/* What is captured of the data that sockets send and receive. Netlink messages are taken whole. */
#include <sys/uio.h>

#include "syscall/net/rows.h"
#include "syscall/planner.h"

enum {
	/* A batch that has more goes to the collector. */
	PLANNED_MESSAGES = 4,
};

static const struct weir_type whole_data = { WEIR_KIND_BUFFER, WEIR_TYPE_WHOLE, WORD };

/* Returns the register of the family of argument 0, which is described if it is netlink. */
static uint8_t plan_netlink_socket(struct weir_planner *planner)
{
	uint8_t family = planner->free_temp++;

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_SOCKET, 0, WEIR_PLAN_ARG0, family,
							.limit = 1 << UAPI_AF_NETLINK });
	return family;
}

static void plan_socket_data(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->verbose) {
		size_t netlink = weir_plan_if(planner, plan_netlink_socket(planner), UINT32_MAX,
					      UAPI_AF_NETLINK);

		weir_plan_value(planner, &whole_data, source);
		weir_plan_end_if(planner, netlink);
	}
	weir_plan_value(planner, DATA, source);
}

/* A msghdr at `offset` past the address in `base`. */
struct header {
	uint8_t base;
	size_t offset;
	bool out;
	bool batched;
};

/* Loads a pointer of the header, and the count that follows it. */
static struct weir_plan_source load_member(struct weir_planner *planner,
					   const struct header *header, size_t member)
{
	size_t word = weir_abi_word(planner->abi);
	size_t offset = header->offset + member * word;
	uint8_t pointer = weir_plan_load(planner, header->base, offset, word);
	uint8_t count = weir_plan_load(planner, header->base, offset + word, sizeof(int));

	return (struct weir_plan_source){ pointer, count, .counted = true };
}

static void plan_netlink_iovecs(struct weir_planner *planner, const struct header *header,
				const struct weir_plan_source *iovecs)
{
	if (header->batched) {
		weir_plan_collect(planner);
		return;
	}
	plan_netlink_socket(planner);
	weir_plan_add(planner, (struct weir_plan_step){
				       WEIR_PLAN_IOVECS,
				       WEIR_PLAN_WHOLE | (header->out ? WEIR_PLAN_UP_TO_RESULT : 0),
				       iovecs->value, iovecs->count, INT32_MAX, UIO_MAXIOV });
}

static void plan_header(struct weir_planner *planner, const struct header *header)
{
	uint8_t free_temp = planner->free_temp;
	struct weir_plan_source member = load_member(planner, header, WEIR_MSG_NAME);

	weir_plan_copy(planner, &member, 1, WEIR_SOCKADDR_SIZE);
	uint8_t family = weir_plan_load(planner, member.value, 0, sizeof(uint16_t));

	member = load_member(planner, header, WEIR_MSG_IOV);
	size_t netlink = weir_plan_if(planner, family, UINT32_MAX, UAPI_AF_NETLINK);

	plan_netlink_iovecs(planner, header, &member);
	weir_plan_end_if(planner, netlink);
	member.out = header->out;
	/* The result of a batch counts messages, and so cannot bound the bytes. */
	weir_plan_iovecs(planner, IOVECS, &member, header->out && !header->batched);

	planner->free_temp = free_temp;
	member = load_member(planner, header, WEIR_MSG_CONTROL);
	/* Only the collector finds the descriptors among control messages. */
	if (planner->detail->fds)
		weir_plan_collect_unless_null(planner, &member);
	weir_plan_copy(planner, &member, 1, WEIR_LONGEST_CONTROL);
	planner->free_temp = free_temp;
}

static void copy_header(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_copy(planner, source, WEIR_MSGHDR_WORDS * weir_abi_word(planner->abi), 1);
}

static void plan_sent(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	copy_header(planner, source);
	plan_header(planner, &(struct header){ source->value });
}

/* The enter has the length that the program offered for the name. */
static void plan_received(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	copy_header(planner, source);
	if (planner->exiting)
		plan_header(planner, &(struct header){ source->value, .out = true });
}

static void copy_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	weir_plan_copy(planner, source, WEIR_MMSGHDR_WORDS * weir_abi_word(planner->abi),
		       UIO_MAXIOV);
}

/* Plans have no loops, so each message is a test of the count, inside the one before. */
static void plan_batch(struct weir_planner *planner, const struct weir_plan_source *source,
		       bool out)
{
	size_t size = WEIR_MMSGHDR_WORDS * weir_abi_word(planner->abi);
	size_t tests[PLANNED_MESSAGES + 1];

	copy_batch(planner, source);
	for (size_t i = 0; i <= PLANNED_MESSAGES; i++) {
		tests[i] = weir_plan_unless(planner, source->count, UINT32_MAX, i);
		if (i < PLANNED_MESSAGES)
			plan_header(planner,
				    &(struct header){ source->value, i * size, out, true });
		else
			weir_plan_collect(planner);
	}
	for (size_t i = PLANNED_MESSAGES + 1; i-- > 0;)
		weir_plan_end_if(planner, tests[i]);
}

static void plan_sent_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->verbose)
		plan_batch(planner, source, false);
}

static void plan_received_batch(struct weir_planner *planner, const struct weir_plan_source *source)
{
	struct weir_plan_source received = { source->value, WEIR_PLAN_RESULT, .counted = true };

	if (planner->verbose && planner->exiting)
		plan_batch(planner, &received, true);
	else if (planner->verbose)
		copy_batch(planner, source);
}

/* clang-format off */
const struct weir_type weir_type_socket_data = {
	WEIR_KIND_BUFFER, WEIR_TYPE_DATA, WORD, PRINTER(socket_data), .plan = plan_socket_data
};
const struct weir_type weir_type_sent_message = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(msghdr), .plan = plan_sent
};
const struct weir_type weir_type_received_message = {
	WEIR_KIND_ADDRESS, WORD, .plan = plan_received
};
const struct weir_type weir_type_sent_messages = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(sent_messages), .plan = plan_sent_batch
};
const struct weir_type weir_type_received_messages = {
	WEIR_KIND_ADDRESS, WORD, .plan = plan_received_batch
};
/* clang-format on */
