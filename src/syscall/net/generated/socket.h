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
extern const struct weir_constants weir_packet_types;
extern const struct weir_constants weir_can_protocols;
extern const struct weir_constants weir_kcm_protocols;
extern const struct weir_constants weir_nfc_protocols;
extern const struct weir_constants weir_phonet_protocols;
extern const struct weir_constants weir_caif_protocols;
extern const struct weir_constants weir_smc_protocols;
extern const struct weir_constants weir_bluetooth_protocols;
extern const struct weir_constants weir_vsock_contexts;
extern const struct weir_constants weir_vsock_ports;
extern const struct weir_constants weir_vsock_flags;
extern const struct weir_constants weir_xdp_address_flags;
extern const struct weir_constants weir_alg_flags;
extern const struct weir_constants weir_qrtr_nodes;
extern const struct weir_constants weir_qrtr_ports;
extern const struct weir_constants weir_socket_calls;
