/* Generated from socket.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_address_families;
#define UAPI_AF_UNSPEC 0x0
#define UAPI_AF_UNIX 0x1
#define UAPI_AF_INET 0x2
#define UAPI_AF_AX25 0x3
#define UAPI_AF_IPX 0x4
#define UAPI_AF_APPLETALK 0x5
#define UAPI_AF_NETROM 0x6
#define UAPI_AF_BRIDGE 0x7
#define UAPI_AF_ATMPVC 0x8
#define UAPI_AF_X25 0x9
#define UAPI_AF_INET6 0xa
#define UAPI_AF_ROSE 0xb
#define UAPI_AF_DECnet 0xc
#define UAPI_AF_NETBEUI 0xd
#define UAPI_AF_SECURITY 0xe
#define UAPI_AF_KEY 0xf
#define UAPI_AF_NETLINK 0x10
#define UAPI_AF_PACKET 0x11
#define UAPI_AF_ASH 0x12
#define UAPI_AF_ECONET 0x13
#define UAPI_AF_ATMSVC 0x14
#define UAPI_AF_RDS 0x15
#define UAPI_AF_SNA 0x16
#define UAPI_AF_IRDA 0x17
#define UAPI_AF_PPPOX 0x18
#define UAPI_AF_WANPIPE 0x19
#define UAPI_AF_LLC 0x1a
#define UAPI_AF_IB 0x1b
#define UAPI_AF_MPLS 0x1c
#define UAPI_AF_CAN 0x1d
#define UAPI_AF_TIPC 0x1e
#define UAPI_AF_BLUETOOTH 0x1f
#define UAPI_AF_IUCV 0x20
#define UAPI_AF_RXRPC 0x21
#define UAPI_AF_ISDN 0x22
#define UAPI_AF_PHONET 0x23
#define UAPI_AF_IEEE802154 0x24
#define UAPI_AF_CAIF 0x25
#define UAPI_AF_ALG 0x26
#define UAPI_AF_NFC 0x27
#define UAPI_AF_VSOCK 0x28
#define UAPI_AF_KCM 0x29
#define UAPI_AF_QIPCRTR 0x2a
#define UAPI_AF_SMC 0x2b
#define UAPI_AF_XDP 0x2c
#define UAPI_AF_MCTP 0x2d
extern const struct weir_constants weir_socket_types;
extern const struct weir_constants weir_socket_flags;
extern const struct weir_constants weir_shutdown_modes;
extern const struct weir_constants weir_message_flags;
extern const struct weir_constants weir_socket_levels;
#define UAPI_SOL_IP 0x0
#define UAPI_SOL_SOCKET 0x1
#define UAPI_SOL_TCP 0x6
#define UAPI_SOL_UDP 0x11
#define UAPI_SOL_IPV6 0x29
#define UAPI_SOL_ICMPV6 0x3a
#define UAPI_SOL_CAN_BASE 0x64
#define UAPI_SOL_CAN_RAW 0x65
#define UAPI_SOL_SCTP 0x84
#define UAPI_SOL_UDPLITE 0x88
#define UAPI_SOL_RAW 0xff
#define UAPI_SOL_IPX 0x100
#define UAPI_SOL_AX25 0x101
#define UAPI_SOL_ATALK 0x102
#define UAPI_SOL_NETROM 0x103
#define UAPI_SOL_ROSE 0x104
#define UAPI_SOL_DECNET 0x105
#define UAPI_SOL_X25 0x106
#define UAPI_SOL_PACKET 0x107
#define UAPI_SOL_ATM 0x108
#define UAPI_SOL_AAL 0x109
#define UAPI_SOL_IRDA 0x10a
#define UAPI_SOL_NETBEUI 0x10b
#define UAPI_SOL_LLC 0x10c
#define UAPI_SOL_DCCP 0x10d
#define UAPI_SOL_NETLINK 0x10e
#define UAPI_SOL_TIPC 0x10f
#define UAPI_SOL_RXRPC 0x110
#define UAPI_SOL_PPPOL2TP 0x111
#define UAPI_SOL_BLUETOOTH 0x112
#define UAPI_SOL_PNPIPE 0x113
#define UAPI_SOL_RDS 0x114
#define UAPI_SOL_IUCV 0x115
#define UAPI_SOL_CAIF 0x116
#define UAPI_SOL_ALG 0x117
#define UAPI_SOL_NFC 0x118
#define UAPI_SOL_KCM 0x119
#define UAPI_SOL_TLS 0x11a
#define UAPI_SOL_XDP 0x11b
#define UAPI_SOL_MPTCP 0x11c
#define UAPI_SOL_MCTP 0x11d
#define UAPI_SOL_SMC 0x11e
#define UAPI_SOL_VSOCK 0x11f
extern const struct weir_constants weir_netlink_protocols;
#define UAPI_NETLINK_ROUTE 0x0
#define UAPI_NETLINK_UNUSED 0x1
#define UAPI_NETLINK_USERSOCK 0x2
#define UAPI_NETLINK_FIREWALL 0x3
#define UAPI_NETLINK_SOCK_DIAG 0x4
#define UAPI_NETLINK_NFLOG 0x5
#define UAPI_NETLINK_XFRM 0x6
#define UAPI_NETLINK_SELINUX 0x7
#define UAPI_NETLINK_ISCSI 0x8
#define UAPI_NETLINK_AUDIT 0x9
#define UAPI_NETLINK_FIB_LOOKUP 0xa
#define UAPI_NETLINK_CONNECTOR 0xb
#define UAPI_NETLINK_NETFILTER 0xc
#define UAPI_NETLINK_IP6_FW 0xd
#define UAPI_NETLINK_DNRTMSG 0xe
#define UAPI_NETLINK_KOBJECT_UEVENT 0xf
#define UAPI_NETLINK_GENERIC 0x10
#define UAPI_NETLINK_SCSITRANSPORT 0x12
#define UAPI_NETLINK_ECRYPTFS 0x13
#define UAPI_NETLINK_RDMA 0x14
#define UAPI_NETLINK_CRYPTO 0x15
#define UAPI_NETLINK_SMC 0x16
extern const struct weir_constants weir_ip_protocols;
extern const struct weir_constants weir_ethernet_protocols;
extern const struct weir_constants weir_hardware_types;
#define UAPI_ARPHRD_NETROM 0x0
#define UAPI_ARPHRD_ETHER 0x1
#define UAPI_ARPHRD_EETHER 0x2
#define UAPI_ARPHRD_AX25 0x3
#define UAPI_ARPHRD_PRONET 0x4
#define UAPI_ARPHRD_CHAOS 0x5
#define UAPI_ARPHRD_IEEE802 0x6
#define UAPI_ARPHRD_ARCNET 0x7
#define UAPI_ARPHRD_APPLETLK 0x8
#define UAPI_ARPHRD_DLCI 0xf
#define UAPI_ARPHRD_ATM 0x13
#define UAPI_ARPHRD_METRICOM 0x17
#define UAPI_ARPHRD_IEEE1394 0x18
#define UAPI_ARPHRD_EUI64 0x1b
#define UAPI_ARPHRD_INFINIBAND 0x20
#define UAPI_ARPHRD_SLIP 0x100
#define UAPI_ARPHRD_CSLIP 0x101
#define UAPI_ARPHRD_SLIP6 0x102
#define UAPI_ARPHRD_CSLIP6 0x103
#define UAPI_ARPHRD_RSRVD 0x104
#define UAPI_ARPHRD_ADAPT 0x108
#define UAPI_ARPHRD_ROSE 0x10e
#define UAPI_ARPHRD_X25 0x10f
#define UAPI_ARPHRD_HWX25 0x110
#define UAPI_ARPHRD_CAN 0x118
#define UAPI_ARPHRD_MCTP 0x122
#define UAPI_ARPHRD_PPP 0x200
#define UAPI_ARPHRD_CISCO 0x201
#define UAPI_ARPHRD_LAPB 0x204
#define UAPI_ARPHRD_DDCMP 0x205
#define UAPI_ARPHRD_RAWHDLC 0x206
#define UAPI_ARPHRD_RAWIP 0x207
#define UAPI_ARPHRD_TUNNEL 0x300
#define UAPI_ARPHRD_TUNNEL6 0x301
#define UAPI_ARPHRD_FRAD 0x302
#define UAPI_ARPHRD_SKIP 0x303
#define UAPI_ARPHRD_LOOPBACK 0x304
#define UAPI_ARPHRD_LOCALTLK 0x305
#define UAPI_ARPHRD_FDDI 0x306
#define UAPI_ARPHRD_BIF 0x307
#define UAPI_ARPHRD_SIT 0x308
#define UAPI_ARPHRD_IPDDP 0x309
#define UAPI_ARPHRD_IPGRE 0x30a
#define UAPI_ARPHRD_PIMREG 0x30b
#define UAPI_ARPHRD_HIPPI 0x30c
#define UAPI_ARPHRD_ASH 0x30d
#define UAPI_ARPHRD_ECONET 0x30e
#define UAPI_ARPHRD_IRDA 0x30f
#define UAPI_ARPHRD_FCPP 0x310
#define UAPI_ARPHRD_FCAL 0x311
#define UAPI_ARPHRD_FCPL 0x312
#define UAPI_ARPHRD_FCFABRIC 0x313
#define UAPI_ARPHRD_IEEE802_TR 0x320
#define UAPI_ARPHRD_IEEE80211 0x321
#define UAPI_ARPHRD_IEEE80211_PRISM 0x322
#define UAPI_ARPHRD_IEEE80211_RADIOTAP 0x323
#define UAPI_ARPHRD_IEEE802154 0x324
#define UAPI_ARPHRD_IEEE802154_MONITOR 0x325
#define UAPI_ARPHRD_PHONET 0x334
#define UAPI_ARPHRD_PHONET_PIPE 0x335
#define UAPI_ARPHRD_CAIF 0x336
#define UAPI_ARPHRD_IP6GRE 0x337
#define UAPI_ARPHRD_NETLINK 0x338
#define UAPI_ARPHRD_6LOWPAN 0x339
#define UAPI_ARPHRD_VSOCKMON 0x33a
#define UAPI_ARPHRD_VOID 0xffff
#define UAPI_ARPHRD_NONE 0xfffe
extern const struct weir_constants weir_packet_types;
extern const struct weir_constants weir_can_protocols;
extern const struct weir_constants weir_kcm_protocols;
extern const struct weir_constants weir_nfc_protocols;
extern const struct weir_constants weir_phonet_protocols;
extern const struct weir_constants weir_caif_protocols;
extern const struct weir_constants weir_smc_protocols;
extern const struct weir_constants weir_bluetooth_protocols;
extern const struct weir_constants weir_bluetooth_address_types;
extern const struct weir_constants weir_hci_channels;
extern const struct weir_constants weir_l2cap_services;
extern const struct weir_constants weir_l2cap_channels;
extern const struct weir_constants weir_mctp_networks;
extern const struct weir_constants weir_mctp_addresses;
extern const struct weir_constants weir_vsock_contexts;
extern const struct weir_constants weir_vsock_ports;
extern const struct weir_constants weir_vsock_flags;
extern const struct weir_constants weir_xdp_address_flags;
extern const struct weir_constants weir_alg_flags;
extern const struct weir_constants weir_qrtr_nodes;
extern const struct weir_constants weir_qrtr_ports;
extern const struct weir_constants weir_socket_calls;
extern const struct weir_constants weir_nfc_targets;
extern const struct weir_constants weir_rxrpc_transports;
extern const struct weir_constants weir_rxrpc_services;
extern const struct weir_constants weir_ieee802154_addresses;
#define UAPI_IEEE802154_ADDR_NONE 0x0
#define UAPI_IEEE802154_ADDR_SHORT 0x2
#define UAPI_IEEE802154_ADDR_LONG 0x3
extern const struct weir_constants weir_ax25_protocols;
extern const struct weir_constants weir_irda_protocols;
extern const struct weir_constants weir_isdn_protocols;
extern const struct weir_constants weir_ieee802154_hosts;
extern const struct weir_constants weir_ieee802154_networks;
extern const struct weir_constants weir_llcp_services;
