/* Generated from socket.constants by scripts/generate_constants.py. */
#include "syscall/net/generated/socket.h"

const struct weir_constants weir_address_families = {
	WEIR_ENTRIES(16){
		{ 0x0, "AF_UNSPEC" },
		{ 0x1, "AF_UNIX" },
		{ 0x2, "AF_INET" },
		{ 0x3, "AF_AX25" },
		{ 0x4, "AF_IPX" },
		{ 0x5, "AF_APPLETALK" },
		{ 0x6, "AF_NETROM" },
		{ 0x7, "AF_BRIDGE" },
		{ 0x8, "AF_ATMPVC" },
		{ 0x9, "AF_X25" },
		{ 0xa, "AF_INET6" },
		{ 0xb, "AF_ROSE" },
		{ 0xc, "AF_DECnet" },
		{ 0xd, "AF_NETBEUI" },
		{ 0xe, "AF_SECURITY" },
		{ 0xf, "AF_KEY" },
		{ 0x10, "AF_NETLINK" },
		{ 0x11, "AF_PACKET" },
		{ 0x12, "AF_ASH" },
		{ 0x13, "AF_ECONET" },
		{ 0x14, "AF_ATMSVC" },
		{ 0x15, "AF_RDS" },
		{ 0x16, "AF_SNA" },
		{ 0x17, "AF_IRDA" },
		{ 0x18, "AF_PPPOX" },
		{ 0x19, "AF_WANPIPE" },
		{ 0x1a, "AF_LLC" },
		{ 0x1b, "AF_IB" },
		{ 0x1c, "AF_MPLS" },
		{ 0x1d, "AF_CAN" },
		{ 0x1e, "AF_TIPC" },
		{ 0x1f, "AF_BLUETOOTH" },
		{ 0x20, "AF_IUCV" },
		{ 0x21, "AF_RXRPC" },
		{ 0x22, "AF_ISDN" },
		{ 0x23, "AF_PHONET" },
		{ 0x24, "AF_IEEE802154" },
		{ 0x25, "AF_CAIF" },
		{ 0x26, "AF_ALG" },
		{ 0x27, "AF_NFC" },
		{ 0x28, "AF_VSOCK" },
		{ 0x29, "AF_KCM" },
		{ 0x2a, "AF_QIPCRTR" },
		{ 0x2b, "AF_SMC" },
		{ 0x2c, "AF_XDP" },
		{ 0x2d, "AF_MCTP" },
	},
	.count = 46,
	.unknown = "AF_???",
};

const struct weir_constants weir_socket_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "SOCK_STREAM" },
		{ 0x2, "SOCK_DGRAM" },
		{ 0x3, "SOCK_RAW" },
		{ 0x4, "SOCK_RDM" },
		{ 0x5, "SOCK_SEQPACKET" },
		{ 0x6, "SOCK_DCCP" },
		{ 0xa, "SOCK_PACKET" },
	},
	.count = 7,
};

const struct weir_constants weir_socket_flags = {
	WEIR_ENTRIES(16){
		{ 0x80000, "SOCK_CLOEXEC" },
		{ 0x800, "SOCK_NONBLOCK" },
	},
	.count = 2,
	.unknown = "SOCK_???",
};

const struct weir_constants weir_shutdown_modes = {
	WEIR_ENTRIES(16){
		{ 0x0, "SHUT_RD" },
		{ 0x1, "SHUT_WR" },
		{ 0x2, "SHUT_RDWR" },
	},
	.count = 3,
	.unknown = "SHUT_???",
};

const struct weir_constants weir_message_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "MSG_OOB" },
		{ 0x2, "MSG_PEEK" },
		{ 0x4, "MSG_DONTROUTE" },
		{ 0x8, "MSG_CTRUNC" },
		{ 0x10, "MSG_PROBE" },
		{ 0x20, "MSG_TRUNC" },
		{ 0x40, "MSG_DONTWAIT" },
		{ 0x80, "MSG_EOR" },
		{ 0x100, "MSG_WAITALL" },
		{ 0x200, "MSG_FIN" },
		{ 0x400, "MSG_SYN" },
		{ 0x800, "MSG_CONFIRM" },
		{ 0x1000, "MSG_RST" },
		{ 0x2000, "MSG_ERRQUEUE" },
		{ 0x4000, "MSG_NOSIGNAL" },
		{ 0x8000, "MSG_MORE" },
		{ 0x10000, "MSG_WAITFORONE" },
		{ 0x20000, "MSG_SENDPAGE_NOTLAST" },
		{ 0x40000, "MSG_BATCH" },
		{ 0x80000, "MSG_NO_SHARED_FRAGS" },
		{ 0x2000000, "MSG_SOCK_DEVMEM" },
		{ 0x4000000, "MSG_ZEROCOPY" },
		{ 0x20000000, "MSG_FASTOPEN" },
		{ 0x40000000, "MSG_CMSG_CLOEXEC" },
		{ 0x80000000, "MSG_CMSG_COMPAT" },
	},
	.count = 25,
	.unknown = "MSG_???",
};

const struct weir_constants weir_socket_levels = {
	WEIR_ENTRIES(16){
		{ 0x0, "SOL_IP" },
		{ 0x1, "SOL_SOCKET" },
		{ 0x6, "SOL_TCP" },
		{ 0x11, "SOL_UDP" },
		{ 0x29, "SOL_IPV6" },
		{ 0x3a, "SOL_ICMPV6" },
		{ 0x64, "SOL_CAN_BASE" },
		{ 0x65, "SOL_CAN_RAW" },
		{ 0x84, "SOL_SCTP" },
		{ 0x88, "SOL_UDPLITE" },
		{ 0xff, "SOL_RAW" },
		{ 0x100, "SOL_IPX" },
		{ 0x101, "SOL_AX25" },
		{ 0x102, "SOL_ATALK" },
		{ 0x103, "SOL_NETROM" },
		{ 0x104, "SOL_ROSE" },
		{ 0x105, "SOL_DECNET" },
		{ 0x106, "SOL_X25" },
		{ 0x107, "SOL_PACKET" },
		{ 0x108, "SOL_ATM" },
		{ 0x109, "SOL_AAL" },
		{ 0x10a, "SOL_IRDA" },
		{ 0x10b, "SOL_NETBEUI" },
		{ 0x10c, "SOL_LLC" },
		{ 0x10d, "SOL_DCCP" },
		{ 0x10e, "SOL_NETLINK" },
		{ 0x10f, "SOL_TIPC" },
		{ 0x110, "SOL_RXRPC" },
		{ 0x111, "SOL_PPPOL2TP" },
		{ 0x112, "SOL_BLUETOOTH" },
		{ 0x113, "SOL_PNPIPE" },
		{ 0x114, "SOL_RDS" },
		{ 0x115, "SOL_IUCV" },
		{ 0x116, "SOL_CAIF" },
		{ 0x117, "SOL_ALG" },
		{ 0x118, "SOL_NFC" },
		{ 0x119, "SOL_KCM" },
		{ 0x11a, "SOL_TLS" },
		{ 0x11b, "SOL_XDP" },
		{ 0x11c, "SOL_MPTCP" },
		{ 0x11d, "SOL_MCTP" },
		{ 0x11e, "SOL_SMC" },
		{ 0x11f, "SOL_VSOCK" },
	},
	.count = 43,
	.unknown = "SOL_???",
};

const struct weir_constants weir_netlink_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "NETLINK_ROUTE" },
		{ 0x1, "NETLINK_UNUSED" },
		{ 0x2, "NETLINK_USERSOCK" },
		{ 0x3, "NETLINK_FIREWALL" },
		{ 0x4, "NETLINK_SOCK_DIAG" },
		{ 0x5, "NETLINK_NFLOG" },
		{ 0x6, "NETLINK_XFRM" },
		{ 0x7, "NETLINK_SELINUX" },
		{ 0x8, "NETLINK_ISCSI" },
		{ 0x9, "NETLINK_AUDIT" },
		{ 0xa, "NETLINK_FIB_LOOKUP" },
		{ 0xb, "NETLINK_CONNECTOR" },
		{ 0xc, "NETLINK_NETFILTER" },
		{ 0xd, "NETLINK_IP6_FW" },
		{ 0xe, "NETLINK_DNRTMSG" },
		{ 0xf, "NETLINK_KOBJECT_UEVENT" },
		{ 0x10, "NETLINK_GENERIC" },
		{ 0x12, "NETLINK_SCSITRANSPORT" },
		{ 0x13, "NETLINK_ECRYPTFS" },
		{ 0x14, "NETLINK_RDMA" },
		{ 0x15, "NETLINK_CRYPTO" },
		{ 0x16, "NETLINK_SMC" },
	},
	.count = 22,
	.unknown = "NETLINK_???",
};

const struct weir_constants weir_ip_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "IPPROTO_IP" },
		{ 0x6, "IPPROTO_TCP" },
		{ 0x11, "IPPROTO_UDP" },
		{ 0x1, "IPPROTO_ICMP" },
		{ 0x2, "IPPROTO_IGMP" },
		{ 0x4, "IPPROTO_IPIP" },
		{ 0x8, "IPPROTO_EGP" },
		{ 0xc, "IPPROTO_PUP" },
		{ 0x16, "IPPROTO_IDP" },
		{ 0x1d, "IPPROTO_TP" },
		{ 0x21, "IPPROTO_DCCP" },
		{ 0x29, "IPPROTO_IPV6" },
		{ 0x2b, "IPPROTO_ROUTING" },
		{ 0x2c, "IPPROTO_FRAGMENT" },
		{ 0x2e, "IPPROTO_RSVP" },
		{ 0x2f, "IPPROTO_GRE" },
		{ 0x32, "IPPROTO_ESP" },
		{ 0x33, "IPPROTO_AH" },
		{ 0x3a, "IPPROTO_ICMPV6" },
		{ 0x3b, "IPPROTO_NONE" },
		{ 0x3c, "IPPROTO_DSTOPTS" },
		{ 0x5c, "IPPROTO_MTP" },
		{ 0x5e, "IPPROTO_BEETPH" },
		{ 0x62, "IPPROTO_ENCAP" },
		{ 0x67, "IPPROTO_PIM" },
		{ 0x6c, "IPPROTO_COMP" },
		{ 0x73, "IPPROTO_L2TP" },
		{ 0x84, "IPPROTO_SCTP" },
		{ 0x87, "IPPROTO_MH" },
		{ 0x88, "IPPROTO_UDPLITE" },
		{ 0x89, "IPPROTO_MPLS" },
		{ 0x8f, "IPPROTO_ETHERNET" },
		{ 0xff, "IPPROTO_RAW" },
		{ 0x100, "IPPROTO_SMC" },
		{ 0x106, "IPPROTO_MPTCP" },
		{ 0x90, "IPPROTO_AGGFRAG" },
	},
	.count = 36,
	.unknown = "IPPROTO_???",
};

const struct weir_constants weir_ethernet_protocols = {
	WEIR_ENTRIES(24){
		{ 0x1, "ETH_P_802_3" },
		{ 0x2, "ETH_P_AX25" },
		{ 0x3, "ETH_P_ALL" },
		{ 0x4, "ETH_P_802_2" },
		{ 0x5, "ETH_P_SNAP" },
		{ 0x6, "ETH_P_DDCMP" },
		{ 0x7, "ETH_P_WAN_PPP" },
		{ 0x8, "ETH_P_PPP_MP" },
		{ 0x9, "ETH_P_LOCALTALK" },
		{ 0xc, "ETH_P_CAN" },
		{ 0xd, "ETH_P_CANFD" },
		{ 0xe, "ETH_P_CANXL" },
		{ 0x10, "ETH_P_PPPTALK" },
		{ 0x11, "ETH_P_TR_802_2" },
		{ 0x15, "ETH_P_MOBITEX" },
		{ 0x16, "ETH_P_CONTROL" },
		{ 0x17, "ETH_P_IRDA" },
		{ 0x18, "ETH_P_ECONET" },
		{ 0x19, "ETH_P_HDLC" },
		{ 0x1a, "ETH_P_ARCNET" },
		{ 0x1b, "ETH_P_DSA" },
		{ 0x1c, "ETH_P_TRAILER" },
		{ 0x60, "ETH_P_LOOP" },
		{ 0xf5, "ETH_P_PHONET" },
		{ 0xf6, "ETH_P_IEEE802154" },
		{ 0xf7, "ETH_P_CAIF" },
		{ 0xf8, "ETH_P_XDSA" },
		{ 0xf9, "ETH_P_MAP" },
		{ 0xfa, "ETH_P_MCTP" },
		{ 0x200, "ETH_P_PUP" },
		{ 0x201, "ETH_P_PUPAT" },
		{ 0x600, "ETH_P_802_3_MIN" },
		{ 0x800, "ETH_P_IP" },
		{ 0x805, "ETH_P_X25" },
		{ 0x806, "ETH_P_ARP" },
		{ 0x8ff, "ETH_P_BPQ" },
		{ 0xa00, "ETH_P_IEEEPUP" },
		{ 0xa01, "ETH_P_IEEEPUPAT" },
		{ 0x22eb, "ETH_P_ERSPAN2" },
		{ 0x22f0, "ETH_P_TSN" },
		{ 0x4305, "ETH_P_BATMAN" },
		{ 0x6000, "ETH_P_DEC" },
		{ 0x6001, "ETH_P_DNA_DL" },
		{ 0x6002, "ETH_P_DNA_RC" },
		{ 0x6003, "ETH_P_DNA_RT" },
		{ 0x6004, "ETH_P_LAT" },
		{ 0x6005, "ETH_P_DIAG" },
		{ 0x6006, "ETH_P_CUST" },
		{ 0x6007, "ETH_P_SCA" },
		{ 0x6558, "ETH_P_TEB" },
		{ 0x8035, "ETH_P_RARP" },
		{ 0x809b, "ETH_P_ATALK" },
		{ 0x80f3, "ETH_P_AARP" },
		{ 0x8100, "ETH_P_8021Q" },
		{ 0x8137, "ETH_P_IPX" },
		{ 0x86dd, "ETH_P_IPV6" },
		{ 0x8808, "ETH_P_PAUSE" },
		{ 0x8809, "ETH_P_SLOW" },
		{ 0x883e, "ETH_P_WCCP" },
		{ 0x8847, "ETH_P_MPLS_UC" },
		{ 0x8848, "ETH_P_MPLS_MC" },
		{ 0x884c, "ETH_P_ATMMPOA" },
		{ 0x8863, "ETH_P_PPP_DISC" },
		{ 0x8864, "ETH_P_PPP_SES" },
		{ 0x886c, "ETH_P_LINK_CTL" },
		{ 0x8884, "ETH_P_ATMFATE" },
		{ 0x888e, "ETH_P_PAE" },
		{ 0x8892, "ETH_P_PROFINET" },
		{ 0x8899, "ETH_P_REALTEK" },
		{ 0x88a2, "ETH_P_AOE" },
		{ 0x88a4, "ETH_P_ETHERCAT" },
		{ 0x88a8, "ETH_P_8021AD" },
		{ 0x88b5, "ETH_P_802_EX1" },
		{ 0x88be, "ETH_P_ERSPAN" },
		{ 0x88c7, "ETH_P_PREAUTH" },
		{ 0x88ca, "ETH_P_TIPC" },
		{ 0x88cc, "ETH_P_LLDP" },
		{ 0x88e3, "ETH_P_MRP" },
		{ 0x88e5, "ETH_P_MACSEC" },
		{ 0x88e7, "ETH_P_8021AH" },
		{ 0x88f5, "ETH_P_MVRP" },
		{ 0x88f7, "ETH_P_1588" },
		{ 0x88f8, "ETH_P_NCSI" },
		{ 0x88fb, "ETH_P_PRP" },
		{ 0x8902, "ETH_P_CFM" },
		{ 0x8906, "ETH_P_FCOE" },
		{ 0x890d, "ETH_P_TDLS" },
		{ 0x8914, "ETH_P_FIP" },
		{ 0x8915, "ETH_P_IBOE" },
		{ 0x8917, "ETH_P_80221" },
		{ 0x892f, "ETH_P_HSR" },
		{ 0x894f, "ETH_P_NSH" },
		{ 0x9000, "ETH_P_LOOPBACK" },
		{ 0x9100, "ETH_P_QINQ1" },
		{ 0x9200, "ETH_P_QINQ2" },
		{ 0x9300, "ETH_P_QINQ3" },
		{ 0xdada, "ETH_P_EDSA" },
		{ 0xdadb, "ETH_P_DSA_8021Q" },
		{ 0xe001, "ETH_P_DSA_A5PSW" },
		{ 0xed3e, "ETH_P_IFE" },
		{ 0xfbfb, "ETH_P_AF_IUCV" },
	},
	.count = 101,
	.unknown = "ETH_P_???",
};

const struct weir_constants weir_hardware_types = {
	WEIR_ENTRIES(32){
		{ 0x0, "ARPHRD_NETROM" },
		{ 0x1, "ARPHRD_ETHER" },
		{ 0x2, "ARPHRD_EETHER" },
		{ 0x3, "ARPHRD_AX25" },
		{ 0x4, "ARPHRD_PRONET" },
		{ 0x5, "ARPHRD_CHAOS" },
		{ 0x6, "ARPHRD_IEEE802" },
		{ 0x7, "ARPHRD_ARCNET" },
		{ 0x8, "ARPHRD_APPLETLK" },
		{ 0xf, "ARPHRD_DLCI" },
		{ 0x13, "ARPHRD_ATM" },
		{ 0x17, "ARPHRD_METRICOM" },
		{ 0x18, "ARPHRD_IEEE1394" },
		{ 0x1b, "ARPHRD_EUI64" },
		{ 0x20, "ARPHRD_INFINIBAND" },
		{ 0x100, "ARPHRD_SLIP" },
		{ 0x101, "ARPHRD_CSLIP" },
		{ 0x102, "ARPHRD_SLIP6" },
		{ 0x103, "ARPHRD_CSLIP6" },
		{ 0x104, "ARPHRD_RSRVD" },
		{ 0x108, "ARPHRD_ADAPT" },
		{ 0x10e, "ARPHRD_ROSE" },
		{ 0x10f, "ARPHRD_X25" },
		{ 0x110, "ARPHRD_HWX25" },
		{ 0x118, "ARPHRD_CAN" },
		{ 0x122, "ARPHRD_MCTP" },
		{ 0x200, "ARPHRD_PPP" },
		{ 0x201, "ARPHRD_CISCO" },
		{ 0x204, "ARPHRD_LAPB" },
		{ 0x205, "ARPHRD_DDCMP" },
		{ 0x206, "ARPHRD_RAWHDLC" },
		{ 0x207, "ARPHRD_RAWIP" },
		{ 0x300, "ARPHRD_TUNNEL" },
		{ 0x301, "ARPHRD_TUNNEL6" },
		{ 0x302, "ARPHRD_FRAD" },
		{ 0x303, "ARPHRD_SKIP" },
		{ 0x304, "ARPHRD_LOOPBACK" },
		{ 0x305, "ARPHRD_LOCALTLK" },
		{ 0x306, "ARPHRD_FDDI" },
		{ 0x307, "ARPHRD_BIF" },
		{ 0x308, "ARPHRD_SIT" },
		{ 0x309, "ARPHRD_IPDDP" },
		{ 0x30a, "ARPHRD_IPGRE" },
		{ 0x30b, "ARPHRD_PIMREG" },
		{ 0x30c, "ARPHRD_HIPPI" },
		{ 0x30d, "ARPHRD_ASH" },
		{ 0x30e, "ARPHRD_ECONET" },
		{ 0x30f, "ARPHRD_IRDA" },
		{ 0x310, "ARPHRD_FCPP" },
		{ 0x311, "ARPHRD_FCAL" },
		{ 0x312, "ARPHRD_FCPL" },
		{ 0x313, "ARPHRD_FCFABRIC" },
		{ 0x320, "ARPHRD_IEEE802_TR" },
		{ 0x321, "ARPHRD_IEEE80211" },
		{ 0x322, "ARPHRD_IEEE80211_PRISM" },
		{ 0x323, "ARPHRD_IEEE80211_RADIOTAP" },
		{ 0x324, "ARPHRD_IEEE802154" },
		{ 0x325, "ARPHRD_IEEE802154_MONITOR" },
		{ 0x334, "ARPHRD_PHONET" },
		{ 0x335, "ARPHRD_PHONET_PIPE" },
		{ 0x336, "ARPHRD_CAIF" },
		{ 0x337, "ARPHRD_IP6GRE" },
		{ 0x338, "ARPHRD_NETLINK" },
		{ 0x339, "ARPHRD_6LOWPAN" },
		{ 0x33a, "ARPHRD_VSOCKMON" },
		{ 0xfffe, "ARPHRD_NONE" },
		{ 0xffff, "ARPHRD_VOID" },
	},
	.count = 67,
	.unknown = "ARPHRD_???",
};

const struct weir_constants weir_packet_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "PACKET_HOST" },
		{ 0x1, "PACKET_BROADCAST" },
		{ 0x2, "PACKET_MULTICAST" },
		{ 0x3, "PACKET_OTHERHOST" },
		{ 0x4, "PACKET_OUTGOING" },
		{ 0x5, "PACKET_LOOPBACK" },
		{ 0x6, "PACKET_USER" },
		{ 0x7, "PACKET_KERNEL" },
	},
	.count = 8,
	.unknown = "PACKET_???",
};

const struct weir_constants weir_can_protocols = {
	WEIR_ENTRIES(16){
		{ 0x1, "CAN_RAW" },
		{ 0x2, "CAN_BCM" },
		{ 0x3, "CAN_TP16" },
		{ 0x4, "CAN_TP20" },
		{ 0x5, "CAN_MCNET" },
		{ 0x6, "CAN_ISOTP" },
		{ 0x7, "CAN_J1939" },
	},
	.count = 7,
	.unknown = "CAN_???",
};

const struct weir_constants weir_kcm_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "KCMPROTO_CONNECTED" },
	},
	.count = 1,
	.unknown = "KCMPROTO_???",
};

const struct weir_constants weir_nfc_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFC_SOCKPROTO_RAW" },
		{ 0x1, "NFC_SOCKPROTO_LLCP" },
	},
	.count = 2,
	.unknown = "NFC_SOCKPROTO_???",
};

const struct weir_constants weir_phonet_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "PN_PROTO_TRANSPORT" },
		{ 0x1, "PN_PROTO_PHONET" },
		{ 0x2, "PN_PROTO_PIPE" },
	},
	.count = 3,
	.unknown = "PN_PROTO_???",
};

const struct weir_constants weir_caif_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "CAIFPROTO_AT" },
		{ 0x1, "CAIFPROTO_DATAGRAM" },
		{ 0x2, "CAIFPROTO_DATAGRAM_LOOP" },
		{ 0x3, "CAIFPROTO_UTIL" },
		{ 0x4, "CAIFPROTO_RFM" },
		{ 0x5, "CAIFPROTO_DEBUG" },
	},
	.count = 6,
	.unknown = "CAIFPROTO_???",
};

const struct weir_constants weir_smc_protocols = {
	WEIR_ENTRIES(16){
		{ 0x0, "SMCPROTO_SMC" },
		{ 0x1, "SMCPROTO_SMC6" },
	},
	.count = 2,
	.unknown = "SMCPROTO_???",
};

const struct weir_constants weir_bluetooth_protocols = {
	WEIR_ENTRIES(16){
		{ 0x0, "BTPROTO_L2CAP" },
		{ 0x1, "BTPROTO_HCI" },
		{ 0x2, "BTPROTO_SCO" },
		{ 0x3, "BTPROTO_RFCOMM" },
		{ 0x4, "BTPROTO_BNEP" },
		{ 0x5, "BTPROTO_CMTP" },
		{ 0x6, "BTPROTO_HIDP" },
		{ 0x7, "BTPROTO_AVDTP" },
		{ 0x8, "BTPROTO_ISO" },
	},
	.count = 9,
	.unknown = "BTPROTO_???",
};

const struct weir_constants weir_bluetooth_address_types = {
	WEIR_ENTRIES(24){
		{ 0x0, "BDADDR_BREDR" },
		{ 0x1, "BDADDR_LE_PUBLIC" },
		{ 0x2, "BDADDR_LE_RANDOM" },
	},
	.count = 3,
	.unknown = "BDADDR_???",
};

const struct weir_constants weir_hci_channels = {
	WEIR_ENTRIES(24){
		{ 0x0, "HCI_CHANNEL_RAW" },
		{ 0x1, "HCI_CHANNEL_USER" },
		{ 0x2, "HCI_CHANNEL_MONITOR" },
		{ 0x3, "HCI_CHANNEL_CONTROL" },
		{ 0x4, "HCI_CHANNEL_LOGGING" },
	},
	.count = 5,
	.unknown = "HCI_CHANNEL_???",
};

const struct weir_constants weir_l2cap_services = {
	WEIR_ENTRIES(24){
		{ 0x1, "L2CAP_PSM_SDP" },
		{ 0x3, "L2CAP_PSM_RFCOMM" },
		{ 0x21, "L2CAP_PSM_3DSP" },
		{ 0x23, "L2CAP_PSM_IPSP" },
		{ 0x80, "L2CAP_PSM_LE_DYN_START" },
		{ 0xff, "L2CAP_PSM_LE_DYN_END" },
		{ 0x1001, "L2CAP_PSM_DYN_START" },
		{ 0xffff, "L2CAP_PSM_DYN_END" },
	},
	.count = 8,
	.unknown = "L2CAP_PSM_???",
};

const struct weir_constants weir_l2cap_channels = {
	WEIR_ENTRIES(24){
		{ 0x1, "L2CAP_CID_SIGNALING" },
		{ 0x2, "L2CAP_CID_CONN_LESS" },
		{ 0x3, "L2CAP_CID_A2MP" },
		{ 0x4, "L2CAP_CID_ATT" },
		{ 0x5, "L2CAP_CID_LE_SIGNALING" },
		{ 0x6, "L2CAP_CID_SMP" },
		{ 0x7, "L2CAP_CID_SMP_BREDR" },
		{ 0x40, "L2CAP_CID_DYN_START" },
		{ 0x7f, "L2CAP_CID_LE_DYN_END" },
		{ 0xffff, "L2CAP_CID_DYN_END" },
	},
	.count = 10,
	.unknown = "L2CAP_CID_???",
};

const struct weir_constants weir_mctp_networks = {
	WEIR_ENTRIES(16){
		{ 0x0, "MCTP_NET_ANY" },
	},
	.count = 1,
};

const struct weir_constants weir_mctp_addresses = {
	WEIR_ENTRIES(16){
		{ 0x0, "MCTP_ADDR_NULL" },
		{ 0xff, "MCTP_ADDR_ANY" },
	},
	.count = 2,
};

const struct weir_constants weir_vsock_contexts = {
	WEIR_ENTRIES(24){
		{ 0x0, "VMADDR_CID_HYPERVISOR" },
		{ 0x1, "VMADDR_CID_LOCAL" },
		{ 0x2, "VMADDR_CID_HOST" },
		{ 0xffffffff, "VMADDR_CID_ANY" },
	},
	.count = 4,
};

const struct weir_constants weir_vsock_ports = {
	WEIR_ENTRIES(16){
		{ 0xffffffff, "VMADDR_PORT_ANY" },
	},
	.count = 1,
};

const struct weir_constants weir_vsock_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "VMADDR_FLAG_TO_HOST" },
	},
	.count = 1,
	.unknown = "VMADDR_FLAG_???",
};

const struct weir_constants weir_xdp_address_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "XDP_SHARED_UMEM" },
		{ 0x2, "XDP_COPY" },
		{ 0x4, "XDP_ZEROCOPY" },
		{ 0x8, "XDP_USE_NEED_WAKEUP" },
		{ 0x10, "XDP_USE_SG" },
	},
	.count = 5,
	.unknown = "XDP_???",
};

const struct weir_constants weir_alg_flags = {
	WEIR_ENTRIES(32){
		{ 0x1000, "CRYPTO_ALG_KERN_DRIVER_ONLY" },
	},
	.count = 1,
	.unknown = "CRYPTO_ALG_???",
};

const struct weir_constants weir_qrtr_nodes = {
	WEIR_ENTRIES(16){
		{ 0xffffffff, "QRTR_NODE_BCAST" },
	},
	.count = 1,
};

const struct weir_constants weir_qrtr_ports = {
	WEIR_ENTRIES(16){
		{ 0xfffffffe, "QRTR_PORT_CTRL" },
	},
	.count = 1,
};

const struct weir_constants weir_socket_calls = {
	WEIR_ENTRIES(16){
		{ 0x1, "SYS_SOCKET" },
		{ 0x2, "SYS_BIND" },
		{ 0x3, "SYS_CONNECT" },
		{ 0x4, "SYS_LISTEN" },
		{ 0x5, "SYS_ACCEPT" },
		{ 0x6, "SYS_GETSOCKNAME" },
		{ 0x7, "SYS_GETPEERNAME" },
		{ 0x8, "SYS_SOCKETPAIR" },
		{ 0x9, "SYS_SEND" },
		{ 0xa, "SYS_RECV" },
		{ 0xb, "SYS_SENDTO" },
		{ 0xc, "SYS_RECVFROM" },
		{ 0xd, "SYS_SHUTDOWN" },
		{ 0xe, "SYS_SETSOCKOPT" },
		{ 0xf, "SYS_GETSOCKOPT" },
		{ 0x10, "SYS_SENDMSG" },
		{ 0x11, "SYS_RECVMSG" },
		{ 0x12, "SYS_ACCEPT4" },
		{ 0x13, "SYS_RECVMMSG" },
		{ 0x14, "SYS_SENDMMSG" },
	},
	.count = 20,
	.decimal = true,
};

const struct weir_constants weir_nfc_targets = {
	WEIR_ENTRIES(24){
		{ 0x1, "NFC_PROTO_JEWEL" },
		{ 0x2, "NFC_PROTO_MIFARE" },
		{ 0x3, "NFC_PROTO_FELICA" },
		{ 0x4, "NFC_PROTO_ISO14443" },
		{ 0x5, "NFC_PROTO_NFC_DEP" },
		{ 0x6, "NFC_PROTO_ISO14443_B" },
		{ 0x7, "NFC_PROTO_ISO15693" },
	},
	.count = 7,
	.unknown = "NFC_PROTO_???",
};

const struct weir_constants weir_rxrpc_transports = {
	WEIR_ENTRIES(16){
		{ 0x1, "SOCK_STREAM" },
		{ 0x2, "SOCK_DGRAM" },
		{ 0x3, "SOCK_RAW" },
		{ 0x4, "SOCK_RDM" },
		{ 0x5, "SOCK_SEQPACKET" },
		{ 0x6, "SOCK_DCCP" },
		{ 0xa, "SOCK_PACKET" },
	},
	.count = 7,
	.unknown = "SOCK_???",
};

const struct weir_constants weir_rxrpc_services = {
	WEIR_ENTRIES(16){
		{ 0x1, "CM_SERVICE" },
		{ 0x9c4, "YFS_FS_SERVICE" },
		{ 0x9c5, "YFS_CM_SERVICE" },
		{ 0x9c7, "YFS_VL_SERVICE" },
	},
	.count = 4,
	.unknown = "???_SERVICE",
};

const struct weir_constants weir_ieee802154_addresses = {
	WEIR_ENTRIES(24){
		{ 0x0, "IEEE802154_ADDR_NONE" },
		{ 0x2, "IEEE802154_ADDR_SHORT" },
		{ 0x3, "IEEE802154_ADDR_LONG" },
	},
	.count = 3,
	.unknown = "IEEE802154_ADDR_???",
};

const struct weir_constants weir_ax25_protocols = {
	WEIR_ENTRIES(24){
		{ 0x1, "AX25_P_ROSE" },
		{ 0x6, "AX25_P_VJCOMP" },
		{ 0x7, "AX25_P_VJUNCOMP" },
		{ 0x8, "AX25_P_SEGMENT" },
		{ 0xc3, "AX25_P_TEXNET" },
		{ 0xc4, "AX25_P_LQ" },
		{ 0xca, "AX25_P_ATALK" },
		{ 0xcb, "AX25_P_ATALK_ARP" },
		{ 0xcc, "AX25_P_IP" },
		{ 0xcd, "AX25_P_ARP" },
		{ 0xce, "AX25_P_FLEXNET" },
		{ 0xcf, "AX25_P_NETROM" },
		{ 0xf0, "AX25_P_TEXT" },
	},
	.count = 13,
	.unknown = "AX25_P_???",
};

const struct weir_constants weir_irda_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "IRDAPROTO_UNITDATA" },
		{ 0x1, "IRDAPROTO_ULTRA" },
	},
	.count = 2,
	.unknown = "IRDAPROTO_???",
};

const struct weir_constants weir_isdn_protocols = {
	WEIR_ENTRIES(24){
		{ 0x0, "ISDN_P_BASE" },
		{ 0x1, "ISDN_P_TE_S0" },
		{ 0x2, "ISDN_P_NT_S0" },
		{ 0x3, "ISDN_P_TE_E1" },
		{ 0x4, "ISDN_P_NT_E1" },
		{ 0x10, "ISDN_P_LAPD_TE" },
		{ 0x11, "ISDN_P_LAPD_NT" },
		{ 0x21, "ISDN_P_B_RAW" },
		{ 0x22, "ISDN_P_B_HDLC" },
		{ 0x23, "ISDN_P_B_X75SLP" },
		{ 0x24, "ISDN_P_B_L2DTMF" },
		{ 0x25, "ISDN_P_B_L2DSP" },
		{ 0x26, "ISDN_P_B_L2DSPHDLC" },
	},
	.count = 13,
	.unknown = "ISDN_P_???",
};

const struct weir_constants weir_ieee802154_hosts = {
	WEIR_ENTRIES(32){
		{ 0xfffe, "IEEE802154_ADDR_UNDEF" },
		{ 0xffff, "IEEE802154_ADDR_BROADCAST" },
	},
	.count = 2,
};

const struct weir_constants weir_ieee802154_networks = {
	WEIR_ENTRIES(32){
		{ 0xffff, "IEEE802154_PANID_BROADCAST" },
	},
	.count = 1,
};

const struct weir_constants weir_llcp_services = {
	WEIR_ENTRIES(16){
		{ 0x1, "LLCP_SAP_SDP" },
		{ 0x2, "LLCP_SAP_IP" },
		{ 0x3, "LLCP_SAP_OBEX" },
		{ 0x4, "LLCP_SAP_SNEP" },
		{ 0xff, "LLCP_SAP_MAX" },
	},
	.count = 5,
};
