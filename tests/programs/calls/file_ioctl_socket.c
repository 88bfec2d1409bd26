/*
 * ioctl on sockets and network interfaces.
 *
 * Also with: -X verbose
 */
#include <net/if_arp.h>

#include <linux/if.h>
#include <linux/sockios.h>

#include "file_ioctl.h"
#include "net.h"

#define IFREQ sizeof(struct ifreq)
#define BOTH(name)                   \
	{ SIOCGIF##name, IFREQ },    \
	{                            \
		SIOCSIF##name, IFREQ \
	}

/* clang-format off */
static const struct request requests[] = {
	BOTH(NAME), BOTH(FLAGS), BOTH(ADDR), BOTH(DSTADDR), BOTH(BRDADDR), BOTH(NETMASK), BOTH(HWADDR),
	BOTH(METRIC), BOTH(MTU), BOTH(TXQLEN), BOTH(SLAVE), BOTH(MAP),
	{ SIOCGIFINDEX, IFREQ }, { SIOCADDMULTI, IFREQ }, { SIOCDELMULTI, IFREQ },
	{ SIOCSIFHWBROADCAST, IFREQ }, { SIOCBRADDIF, IFREQ }, { SIOCBRDELIF, IFREQ },
	{ SIOCGIFENCAP, 4 }, { SIOCSIFENCAP, 4 }, { SIOCATMARK, 4 }, { SIOCOUTQNSD, 4 },
	{ FIOGETOWN, 4 }, { FIOSETOWN, 4 }, { SIOCGPGRP, 4 }, { SIOCSPGRP, 4 },
	{ SIOCBRADDBR, 20 }, { SIOCBRDELBR, 20 }, { SIOCETHTOOL },
};
/* clang-format on */

static void about_loopback(void)
{
	static const int questions[] = { SIOCGIFINDEX, SIOCGIFNAME,   SIOCGIFFLAGS,  SIOCGIFADDR,
					 SIOCGIFMTU,   SIOCGIFHWADDR, SIOCGIFNETMASK };
	struct ifreq *list = edge(NULL, IFREQ);
	struct ifreq *loopback = EDGE(struct ifreq, .ifr_name = "lo");
	int fd = open_socket(AF_INET, SOCK_DGRAM, 0);

	for (size_t i = 0; i < COUNT(questions); i++)
		CALL(ioctl, fd, questions[i], loopback);
	CALL(ioctl, fd, SIOCGIFCONF, EDGE(struct ifconf, IFREQ + 3, .ifc_req = list));
	CALL(ioctl, fd, SIOCGIFCONF, EDGE(struct ifconf, IFREQ, .ifc_req = list));
	CALL(ioctl, fd, SIOCGIFCONF, EDGE(struct ifconf, 0, .ifc_req = list));
	CALL(ioctl, fd, SIOCGIFCONF, EDGE(struct ifconf, 0));
	CALL(ioctl, -1, SIOCGIFCONF, EDGE(struct ifconf, 2 * IFREQ, .ifc_req = list));
	CALL(ioctl, -1, SIOCGIFCONF, BAD);
	CALL(ioctl, -1, SIOCBRADDBR, edge_string("bridge"));
	CALL(ioctl, -1, SIOCBRADDIF, EDGE(struct ifreq, .ifr_ifindex = 1));
}

static void calls(void)
{
	try_requests(requests, COUNT(requests), about_loopback);
}
