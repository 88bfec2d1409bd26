/* Generated from option.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_socket_options;
#define UAPI_SO_DEBUG 0x1
#define UAPI_SO_REUSEADDR 0x2
#define UAPI_SO_TYPE 0x3
#define UAPI_SO_ERROR 0x4
#define UAPI_SO_DONTROUTE 0x5
#define UAPI_SO_BROADCAST 0x6
#define UAPI_SO_SNDBUF 0x7
#define UAPI_SO_RCVBUF 0x8
#define UAPI_SO_SNDBUFFORCE 0x20
#define UAPI_SO_RCVBUFFORCE 0x21
#define UAPI_SO_KEEPALIVE 0x9
#define UAPI_SO_OOBINLINE 0xa
#define UAPI_SO_NO_CHECK 0xb
#define UAPI_SO_PRIORITY 0xc
#define UAPI_SO_LINGER 0xd
#define UAPI_SO_BSDCOMPAT 0xe
#define UAPI_SO_REUSEPORT 0xf
#define UAPI_SO_PASSCRED 0x10
#define UAPI_SO_PEERCRED 0x11
#define UAPI_SO_RCVLOWAT 0x12
#define UAPI_SO_SNDLOWAT 0x13
#define UAPI_SO_RCVTIMEO_OLD 0x14
#define UAPI_SO_SNDTIMEO_OLD 0x15
#define UAPI_SO_SECURITY_AUTHENTICATION 0x16
#define UAPI_SO_SECURITY_ENCRYPTION_TRANSPORT 0x17
#define UAPI_SO_SECURITY_ENCRYPTION_NETWORK 0x18
#define UAPI_SO_BINDTODEVICE 0x19
#define UAPI_SO_ATTACH_FILTER 0x1a
#define UAPI_SO_DETACH_FILTER 0x1b
#define UAPI_SO_PEERNAME 0x1c
#define UAPI_SO_ACCEPTCONN 0x1e
#define UAPI_SO_PEERSEC 0x1f
#define UAPI_SO_PASSSEC 0x22
#define UAPI_SO_MARK 0x24
#define UAPI_SO_PROTOCOL 0x26
#define UAPI_SO_DOMAIN 0x27
#define UAPI_SO_RXQ_OVFL 0x28
#define UAPI_SO_WIFI_STATUS 0x29
#define UAPI_SO_PEEK_OFF 0x2a
#define UAPI_SO_NOFCS 0x2b
#define UAPI_SO_LOCK_FILTER 0x2c
#define UAPI_SO_SELECT_ERR_QUEUE 0x2d
#define UAPI_SO_BUSY_POLL 0x2e
#define UAPI_SO_MAX_PACING_RATE 0x2f
#define UAPI_SO_BPF_EXTENSIONS 0x30
#define UAPI_SO_INCOMING_CPU 0x31
#define UAPI_SO_ATTACH_BPF 0x32
#define UAPI_SO_ATTACH_REUSEPORT_CBPF 0x33
#define UAPI_SO_ATTACH_REUSEPORT_EBPF 0x34
#define UAPI_SO_CNX_ADVICE 0x35
#define UAPI_SO_MEMINFO 0x37
#define UAPI_SO_INCOMING_NAPI_ID 0x38
#define UAPI_SO_COOKIE 0x39
#define UAPI_SO_PEERGROUPS 0x3b
#define UAPI_SO_ZEROCOPY 0x3c
#define UAPI_SO_TXTIME 0x3d
#define UAPI_SO_BINDTOIFINDEX 0x3e
#define UAPI_SO_TIMESTAMP_OLD 0x1d
#define UAPI_SO_TIMESTAMPNS_OLD 0x23
#define UAPI_SO_TIMESTAMPING_OLD 0x25
#define UAPI_SO_TIMESTAMP_NEW 0x3f
#define UAPI_SO_TIMESTAMPNS_NEW 0x40
#define UAPI_SO_TIMESTAMPING_NEW 0x41
#define UAPI_SO_RCVTIMEO_NEW 0x42
#define UAPI_SO_SNDTIMEO_NEW 0x43
#define UAPI_SO_DETACH_REUSEPORT_BPF 0x44
#define UAPI_SO_PREFER_BUSY_POLL 0x45
#define UAPI_SO_BUSY_POLL_BUDGET 0x46
#define UAPI_SO_NETNS_COOKIE 0x47
#define UAPI_SO_BUF_LOCK 0x48
#define UAPI_SO_RESERVE_MEM 0x49
#define UAPI_SO_TXREHASH 0x4a
#define UAPI_SO_RCVMARK 0x4b
#define UAPI_SO_PASSPIDFD 0x4c
#define UAPI_SO_PEERPIDFD 0x4d
#define UAPI_SO_DEVMEM_LINEAR 0x4e
#define UAPI_SO_DEVMEM_DMABUF 0x4f
#define UAPI_SO_DEVMEM_DONTNEED 0x50
#define UAPI_SO_RCVPRIORITY 0x52
#define UAPI_SO_PASSRIGHTS 0x53
#define UAPI_SO_INQ 0x54
extern const struct weir_constants weir_socket_other_options;
extern const struct weir_constants weir_socket_get_options;
extern const struct weir_constants weir_socket_controls;
#define UAPI_SCM_RIGHTS 0x1
#define UAPI_SCM_CREDENTIALS 0x2
#define UAPI_SCM_SECURITY 0x3
#define UAPI_SCM_PIDFD 0x4
#define UAPI_SO_TIMESTAMP_OLD 0x1d
#define UAPI_SO_TIMESTAMPNS_OLD 0x23
#define UAPI_SO_TIMESTAMPING_OLD 0x25
#define UAPI_SO_WIFI_STATUS 0x29
#define UAPI_SCM_TIMESTAMPING_OPT_STATS 0x36
#define UAPI_SCM_TIMESTAMPING_PKTINFO 0x3a
#define UAPI_SO_TXTIME 0x3d
#define UAPI_SO_TIMESTAMP_NEW 0x3f
#define UAPI_SO_TIMESTAMPNS_NEW 0x40
#define UAPI_SO_TIMESTAMPING_NEW 0x41
extern const struct weir_constants weir_rehash_modes;
extern const struct weir_constants weir_ip_options;
#define UAPI_IP_TOS 0x1
#define UAPI_IP_TTL 0x2
#define UAPI_IP_HDRINCL 0x3
#define UAPI_IP_OPTIONS 0x4
#define UAPI_IP_ROUTER_ALERT 0x5
#define UAPI_IP_RECVOPTS 0x6
#define UAPI_IP_RETOPTS 0x7
#define UAPI_IP_PKTINFO 0x8
#define UAPI_IP_PKTOPTIONS 0x9
#define UAPI_IP_MTU_DISCOVER 0xa
#define UAPI_IP_RECVERR 0xb
#define UAPI_IP_RECVTTL 0xc
#define UAPI_IP_RECVTOS 0xd
#define UAPI_IP_MTU 0xe
#define UAPI_IP_FREEBIND 0xf
#define UAPI_IP_IPSEC_POLICY 0x10
#define UAPI_IP_XFRM_POLICY 0x11
#define UAPI_IP_PASSSEC 0x12
#define UAPI_IP_TRANSPARENT 0x13
#define UAPI_IP_ORIGDSTADDR 0x14
#define UAPI_IP_MINTTL 0x15
#define UAPI_IP_NODEFRAG 0x16
#define UAPI_IP_CHECKSUM 0x17
#define UAPI_IP_BIND_ADDRESS_NO_PORT 0x18
#define UAPI_IP_RECVFRAGSIZE 0x19
#define UAPI_IP_RECVERR_RFC4884 0x1a
#define UAPI_IP_MULTICAST_IF 0x20
#define UAPI_IP_MULTICAST_TTL 0x21
#define UAPI_IP_MULTICAST_LOOP 0x22
#define UAPI_IP_ADD_MEMBERSHIP 0x23
#define UAPI_IP_DROP_MEMBERSHIP 0x24
#define UAPI_IP_UNBLOCK_SOURCE 0x25
#define UAPI_IP_BLOCK_SOURCE 0x26
#define UAPI_IP_ADD_SOURCE_MEMBERSHIP 0x27
#define UAPI_IP_DROP_SOURCE_MEMBERSHIP 0x28
#define UAPI_IP_MSFILTER 0x29
#define UAPI_IP_MULTICAST_ALL 0x31
#define UAPI_IP_UNICAST_IF 0x32
#define UAPI_IP_LOCAL_PORT_RANGE 0x33
#define UAPI_IP_PROTOCOL 0x34
#define UAPI_MCAST_JOIN_GROUP 0x2a
#define UAPI_MCAST_BLOCK_SOURCE 0x2b
#define UAPI_MCAST_UNBLOCK_SOURCE 0x2c
#define UAPI_MCAST_LEAVE_GROUP 0x2d
#define UAPI_MCAST_JOIN_SOURCE_GROUP 0x2e
#define UAPI_MCAST_LEAVE_SOURCE_GROUP 0x2f
#define UAPI_MCAST_MSFILTER 0x30
extern const struct weir_constants weir_ip_controls;
extern const struct weir_constants weir_ipv6_options;
#define UAPI_IPV6_ADDRFORM 0x1
#define UAPI_IPV6_2292PKTINFO 0x2
#define UAPI_IPV6_2292HOPOPTS 0x3
#define UAPI_IPV6_2292DSTOPTS 0x4
#define UAPI_IPV6_2292RTHDR 0x5
#define UAPI_IPV6_2292PKTOPTIONS 0x6
#define UAPI_IPV6_CHECKSUM 0x7
#define UAPI_IPV6_2292HOPLIMIT 0x8
#define UAPI_IPV6_NEXTHOP 0x9
#define UAPI_IPV6_AUTHHDR 0xa
#define UAPI_IPV6_FLOWINFO 0xb
#define UAPI_IPV6_UNICAST_HOPS 0x10
#define UAPI_IPV6_MULTICAST_IF 0x11
#define UAPI_IPV6_MULTICAST_HOPS 0x12
#define UAPI_IPV6_MULTICAST_LOOP 0x13
#define UAPI_IPV6_ADD_MEMBERSHIP 0x14
#define UAPI_IPV6_DROP_MEMBERSHIP 0x15
#define UAPI_IPV6_ROUTER_ALERT 0x16
#define UAPI_IPV6_MTU_DISCOVER 0x17
#define UAPI_IPV6_MTU 0x18
#define UAPI_IPV6_RECVERR 0x19
#define UAPI_IPV6_V6ONLY 0x1a
#define UAPI_IPV6_JOIN_ANYCAST 0x1b
#define UAPI_IPV6_LEAVE_ANYCAST 0x1c
#define UAPI_IPV6_MULTICAST_ALL 0x1d
#define UAPI_IPV6_ROUTER_ALERT_ISOLATE 0x1e
#define UAPI_IPV6_RECVERR_RFC4884 0x1f
#define UAPI_IPV6_FLOWLABEL_MGR 0x20
#define UAPI_IPV6_IPSEC_POLICY 0x22
#define UAPI_IPV6_XFRM_POLICY 0x23
#define UAPI_IPV6_HDRINCL 0x24
#define UAPI_IPV6_RECVPKTINFO 0x31
#define UAPI_IPV6_PKTINFO 0x32
#define UAPI_IPV6_RECVHOPLIMIT 0x33
#define UAPI_IPV6_HOPLIMIT 0x34
#define UAPI_IPV6_RECVHOPOPTS 0x35
#define UAPI_IPV6_HOPOPTS 0x36
#define UAPI_IPV6_RTHDRDSTOPTS 0x37
#define UAPI_IPV6_RECVRTHDR 0x38
#define UAPI_IPV6_RTHDR 0x39
#define UAPI_IPV6_RECVDSTOPTS 0x3a
#define UAPI_IPV6_DSTOPTS 0x3b
#define UAPI_IPV6_RECVPATHMTU 0x3c
#define UAPI_IPV6_PATHMTU 0x3d
#define UAPI_IPV6_DONTFRAG 0x3e
#define UAPI_IPV6_RECVTCLASS 0x42
#define UAPI_IPV6_TCLASS 0x43
#define UAPI_IPV6_AUTOFLOWLABEL 0x46
#define UAPI_IPV6_ADDR_PREFERENCES 0x48
#define UAPI_IPV6_MINHOPCOUNT 0x49
#define UAPI_IPV6_ORIGDSTADDR 0x4a
#define UAPI_IPV6_TRANSPARENT 0x4b
#define UAPI_IPV6_UNICAST_IF 0x4c
#define UAPI_IPV6_RECVFRAGSIZE 0x4d
#define UAPI_IPV6_FREEBIND 0x4e
#define UAPI_MCAST_JOIN_GROUP 0x2a
#define UAPI_MCAST_BLOCK_SOURCE 0x2b
#define UAPI_MCAST_UNBLOCK_SOURCE 0x2c
#define UAPI_MCAST_LEAVE_GROUP 0x2d
#define UAPI_MCAST_JOIN_SOURCE_GROUP 0x2e
#define UAPI_MCAST_LEAVE_SOURCE_GROUP 0x2f
#define UAPI_MCAST_MSFILTER 0x30
#define UAPI_IPV6_FLOWINFO_SEND 0x21
#define UAPI_IPV6_USE_MIN_MTU 0x3f
extern const struct weir_constants weir_ip_set_options;
extern const struct weir_constants weir_ip_get_options;
extern const struct weir_constants weir_ipv6_set_options;
extern const struct weir_constants weir_ipv6_get_options;
extern const struct weir_constants weir_tcp_key_flags;
extern const struct weir_constants weir_tcp_key_options;
#define UAPI_TCP_AO_ADD_KEY 0x26
extern const struct weir_constants weir_tcp_options;
extern const struct weir_constants weir_udp_options;
extern const struct weir_constants weir_netlink_options;
#define UAPI_NETLINK_ADD_MEMBERSHIP 0x1
#define UAPI_NETLINK_DROP_MEMBERSHIP 0x2
#define UAPI_NETLINK_PKTINFO 0x3
#define UAPI_NETLINK_BROADCAST_ERROR 0x4
#define UAPI_NETLINK_NO_ENOBUFS 0x5
#define UAPI_NETLINK_RX_RING 0x6
#define UAPI_NETLINK_TX_RING 0x7
#define UAPI_NETLINK_LISTEN_ALL_NSID 0x8
#define UAPI_NETLINK_LIST_MEMBERSHIPS 0x9
#define UAPI_NETLINK_CAP_ACK 0xa
#define UAPI_NETLINK_EXT_ACK 0xb
#define UAPI_NETLINK_GET_STRICT_CHK 0xc
extern const struct weir_constants weir_packet_options;
#define UAPI_PACKET_ADD_MEMBERSHIP 0x1
#define UAPI_PACKET_DROP_MEMBERSHIP 0x2
#define UAPI_PACKET_RECV_OUTPUT 0x3
#define UAPI_PACKET_RX_RING 0x5
#define UAPI_PACKET_STATISTICS 0x6
#define UAPI_PACKET_COPY_THRESH 0x7
#define UAPI_PACKET_AUXDATA 0x8
#define UAPI_PACKET_ORIGDEV 0x9
#define UAPI_PACKET_VERSION 0xa
#define UAPI_PACKET_HDRLEN 0xb
#define UAPI_PACKET_RESERVE 0xc
#define UAPI_PACKET_TX_RING 0xd
#define UAPI_PACKET_LOSS 0xe
#define UAPI_PACKET_VNET_HDR 0xf
#define UAPI_PACKET_TX_TIMESTAMP 0x10
#define UAPI_PACKET_TIMESTAMP 0x11
#define UAPI_PACKET_FANOUT 0x12
#define UAPI_PACKET_TX_HAS_OFF 0x13
#define UAPI_PACKET_QDISC_BYPASS 0x14
#define UAPI_PACKET_ROLLOVER_STATS 0x15
#define UAPI_PACKET_FANOUT_DATA 0x16
#define UAPI_PACKET_IGNORE_OUTGOING 0x17
#define UAPI_PACKET_VNET_HDR_SZ 0x18
extern const struct weir_constants weir_packet_memberships;
extern const struct weir_constants weir_raw_options;
#define UAPI_ICMP_FILTER 0x1
extern const struct weir_constants weir_icmp_types;
extern const struct weir_constants weir_tls_options;
extern const struct weir_constants weir_xdp_options;
extern const struct weir_constants weir_alg_options;
extern const struct weir_constants weir_kcm_options;
extern const struct weir_constants weir_can_raw_options;
extern const struct weir_constants weir_vsock_options;
extern const struct weir_constants weir_sctp_options;
extern const struct weir_constants weir_bluetooth_options;
extern const struct weir_constants weir_tipc_options;
extern const struct weir_constants weir_rds_options;
extern const struct weir_constants weir_dccp_options;
extern const struct weir_constants weir_rxrpc_options;
extern const struct weir_constants weir_l2tp_options;
extern const struct weir_constants weir_llc_options;
extern const struct weir_constants weir_ax25_options;
extern const struct weir_constants weir_phonet_options;
extern const struct weir_constants weir_caif_options;
extern const struct weir_constants weir_nfc_options;
extern const struct weir_constants weir_ipx_options;
extern const struct weir_constants weir_irda_options;
extern const struct weir_constants weir_iucv_options;
