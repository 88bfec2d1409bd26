/* Generated from diag.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_tcp_states;
extern const struct weir_constants weir_tcp_state_bits;
extern const struct weir_constants weir_diag_socket_types;
extern const struct weir_constants weir_memory_counters;
extern const struct weir_constants weir_shutdown_flags;
extern const struct weir_constants weir_inet_diag_extensions;
extern const struct weir_constants weir_inet_diag_attributes;
#define UAPI_INET_DIAG_NONE 0x0
#define UAPI_INET_DIAG_MEMINFO 0x1
#define UAPI_INET_DIAG_INFO 0x2
#define UAPI_INET_DIAG_VEGASINFO 0x3
#define UAPI_INET_DIAG_CONG 0x4
#define UAPI_INET_DIAG_TOS 0x5
#define UAPI_INET_DIAG_TCLASS 0x6
#define UAPI_INET_DIAG_SKMEMINFO 0x7
#define UAPI_INET_DIAG_SHUTDOWN 0x8
#define UAPI_INET_DIAG_DCTCPINFO 0x9
#define UAPI_INET_DIAG_PROTOCOL 0xa
#define UAPI_INET_DIAG_SKV6ONLY 0xb
#define UAPI_INET_DIAG_LOCALS 0xc
#define UAPI_INET_DIAG_PEERS 0xd
#define UAPI_INET_DIAG_PAD 0xe
#define UAPI_INET_DIAG_MARK 0xf
#define UAPI_INET_DIAG_BBRINFO 0x10
#define UAPI_INET_DIAG_CLASS_ID 0x11
#define UAPI_INET_DIAG_MD5SIG 0x12
#define UAPI_INET_DIAG_ULP_INFO 0x13
#define UAPI_INET_DIAG_SK_BPF_STORAGES 0x14
#define UAPI_INET_DIAG_CGROUP_ID 0x15
#define UAPI_INET_DIAG_SOCKOPT 0x16
extern const struct weir_constants weir_inet_diag_request_attributes;
#define UAPI_INET_DIAG_REQ_NONE 0x0
#define UAPI_INET_DIAG_REQ_BYTECODE 0x1
#define UAPI_INET_DIAG_REQ_SK_BPF_STORAGES 0x2
#define UAPI_INET_DIAG_REQ_PROTOCOL 0x3
extern const struct weir_constants weir_inet_diag_operations;
#define UAPI_INET_DIAG_BC_NOP 0x0
#define UAPI_INET_DIAG_BC_JMP 0x1
#define UAPI_INET_DIAG_BC_S_GE 0x2
#define UAPI_INET_DIAG_BC_S_LE 0x3
#define UAPI_INET_DIAG_BC_D_GE 0x4
#define UAPI_INET_DIAG_BC_D_LE 0x5
#define UAPI_INET_DIAG_BC_AUTO 0x6
#define UAPI_INET_DIAG_BC_S_COND 0x7
#define UAPI_INET_DIAG_BC_D_COND 0x8
#define UAPI_INET_DIAG_BC_DEV_COND 0x9
#define UAPI_INET_DIAG_BC_MARK_COND 0xa
#define UAPI_INET_DIAG_BC_S_EQ 0xb
#define UAPI_INET_DIAG_BC_D_EQ 0xc
#define UAPI_INET_DIAG_BC_CGROUP_COND 0xd
extern const struct weir_constants weir_inet_diag_layer_attributes;
#define UAPI_INET_ULP_INFO_UNSPEC 0x0
#define UAPI_INET_ULP_INFO_NAME 0x1
#define UAPI_INET_ULP_INFO_TLS 0x2
#define UAPI_INET_ULP_INFO_MPTCP 0x3
extern const struct weir_constants weir_unix_diag_shown;
extern const struct weir_constants weir_unix_diag_attributes;
#define UAPI_UNIX_DIAG_NAME 0x0
#define UAPI_UNIX_DIAG_VFS 0x1
#define UAPI_UNIX_DIAG_PEER 0x2
#define UAPI_UNIX_DIAG_ICONS 0x3
#define UAPI_UNIX_DIAG_RQLEN 0x4
#define UAPI_UNIX_DIAG_MEMINFO 0x5
#define UAPI_UNIX_DIAG_SHUTDOWN 0x6
#define UAPI_UNIX_DIAG_UID 0x7
extern const struct weir_constants weir_netlink_diag_shown;
extern const struct weir_constants weir_netlink_diag_states;
extern const struct weir_constants weir_netlink_diag_protocols;
extern const struct weir_constants weir_netlink_diag_flags;
extern const struct weir_constants weir_netlink_diag_attributes;
#define UAPI_NETLINK_DIAG_MEMINFO 0x0
#define UAPI_NETLINK_DIAG_GROUPS 0x1
#define UAPI_NETLINK_DIAG_RX_RING 0x2
#define UAPI_NETLINK_DIAG_TX_RING 0x3
#define UAPI_NETLINK_DIAG_FLAGS 0x4
extern const struct weir_constants weir_packet_diag_shown;
extern const struct weir_constants weir_packet_diag_attributes;
#define UAPI_PACKET_DIAG_INFO 0x0
#define UAPI_PACKET_DIAG_MCLIST 0x1
#define UAPI_PACKET_DIAG_RX_RING 0x2
#define UAPI_PACKET_DIAG_TX_RING 0x3
#define UAPI_PACKET_DIAG_FANOUT 0x4
#define UAPI_PACKET_DIAG_UID 0x5
#define UAPI_PACKET_DIAG_MEMINFO 0x6
#define UAPI_PACKET_DIAG_FILTER 0x7
extern const struct weir_constants weir_packet_diag_flags;
extern const struct weir_constants weir_packet_versions;
extern const struct weir_constants weir_bpf_storage_lists;
#define UAPI_SK_DIAG_BPF_STORAGE_REP_NONE 0x0
#define UAPI_SK_DIAG_BPF_STORAGE 0x1
extern const struct weir_constants weir_bpf_storage_attributes;
#define UAPI_SK_DIAG_BPF_STORAGE_NONE 0x0
#define UAPI_SK_DIAG_BPF_STORAGE_PAD 0x1
#define UAPI_SK_DIAG_BPF_STORAGE_MAP_ID 0x2
#define UAPI_SK_DIAG_BPF_STORAGE_MAP_VALUE 0x3
extern const struct weir_constants weir_tls_attributes;
#define UAPI_TLS_INFO_UNSPEC 0x0
#define UAPI_TLS_INFO_VERSION 0x1
#define UAPI_TLS_INFO_CIPHER 0x2
#define UAPI_TLS_INFO_TXCONF 0x3
#define UAPI_TLS_INFO_RXCONF 0x4
#define UAPI_TLS_INFO_ZC_RO_TX 0x5
#define UAPI_TLS_INFO_RX_NO_PAD 0x6
extern const struct weir_constants weir_tls_versions;
extern const struct weir_constants weir_tls_ciphers;
extern const struct weir_constants weir_tls_offloads;
extern const struct weir_constants weir_subflow_attributes;
#define UAPI_MPTCP_SUBFLOW_ATTR_UNSPEC 0x0
#define UAPI_MPTCP_SUBFLOW_ATTR_TOKEN_REM 0x1
#define UAPI_MPTCP_SUBFLOW_ATTR_TOKEN_LOC 0x2
#define UAPI_MPTCP_SUBFLOW_ATTR_RELWRITE_SEQ 0x3
#define UAPI_MPTCP_SUBFLOW_ATTR_MAP_SEQ 0x4
#define UAPI_MPTCP_SUBFLOW_ATTR_MAP_SFSEQ 0x5
#define UAPI_MPTCP_SUBFLOW_ATTR_SSN_OFFSET 0x6
#define UAPI_MPTCP_SUBFLOW_ATTR_MAP_DATALEN 0x7
#define UAPI_MPTCP_SUBFLOW_ATTR_FLAGS 0x8
#define UAPI_MPTCP_SUBFLOW_ATTR_ID_REM 0x9
#define UAPI_MPTCP_SUBFLOW_ATTR_ID_LOC 0xa
#define UAPI_MPTCP_SUBFLOW_ATTR_PAD 0xb
extern const struct weir_constants weir_subflow_flags;
extern const struct weir_constants weir_smc_attributes;
#define UAPI_SMC_DIAG_NONE 0x0
#define UAPI_SMC_DIAG_CONNINFO 0x1
#define UAPI_SMC_DIAG_LGRINFO 0x2
#define UAPI_SMC_DIAG_SHUTDOWN 0x3
#define UAPI_SMC_DIAG_DMBINFO 0x4
#define UAPI_SMC_DIAG_FALLBACK 0x5
extern const struct weir_constants weir_smc_modes;
extern const struct weir_constants weir_smc_extensions;
extern const struct weir_constants weir_smc_roles;
extern const struct weir_constants weir_smc_states;
extern const struct weir_constants weir_smc_declines;
