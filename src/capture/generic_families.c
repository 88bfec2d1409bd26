#include "capture/generic_families.h"

#include <string.h>
#include <sys/socket.h>

#include <linux/genetlink.h>
#include <linux/rtnetlink.h>

#include "base/file.h"
#include "record/builder.h"

enum {
	/* The kernel fills no more than this at once, and no more than the reader has room for. */
	LONGEST_BATCH = 32 * 1024,
};

static void add_family(struct weir_buffer *record, const struct nlmsghdr *message)
{
	const struct rtattr *attribute = (const void *)message + NLMSG_LENGTH(GENL_HDRLEN);
	int left = (int)(message->nlmsg_len - NLMSG_LENGTH(GENL_HDRLEN));
	const struct rtattr *name = NULL;
	uint16_t id = 0;

	for (; RTA_OK(attribute, left); attribute = RTA_NEXT(attribute, left)) {
		if (attribute->rta_type == CTRL_ATTR_FAMILY_NAME)
			name = attribute;
		else if (attribute->rta_type == CTRL_ATTR_FAMILY_ID)
			memcpy(&id, RTA_DATA(attribute), sizeof(id));
	}
	if (name && id)
		weir_builder_add(record, WEIR_PIECE_GENERIC_FAMILY, id, RTA_DATA(name),
				 strnlen(RTA_DATA(name), RTA_PAYLOAD(name)));
}

void weir_generic_families_add(struct weir_buffer *record)
{
	const struct {
		struct nlmsghdr header;
		struct genlmsghdr body;
	} request = { { sizeof(request), GENL_ID_CTRL, NLM_F_REQUEST | NLM_F_DUMP },
		      { CTRL_CMD_GETFAMILY } };
	struct nlmsghdr batch[LONGEST_BATCH / sizeof(struct nlmsghdr)];
	WEIR_AUTO_CLOSE int control = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_GENERIC);
	ssize_t size;

	if (send(control, &request, sizeof(request), 0) < 0)
		return;
	/* Each read makes the kernel write the next batch, so none has to wait. */
	while ((size = recv(control, batch, sizeof(batch), MSG_DONTWAIT)) > 0) {
		for (const struct nlmsghdr *message = batch; NLMSG_OK(message, size);
		     message = NLMSG_NEXT(message, size)) {
			if (message->nlmsg_type != GENL_ID_CTRL)
				return;
			add_family(record, message);
		}
	}
}
