/* Generated from diag.constants by scripts/generate_constants.py. */
#include "syscall/netlink/generated/diag.h"

const struct weir_constants weir_tcp_states = {
	WEIR_ENTRIES(24){
		{ 0x1, "TCP_ESTABLISHED" },
		{ 0x2, "TCP_SYN_SENT" },
		{ 0x3, "TCP_SYN_RECV" },
		{ 0x4, "TCP_FIN_WAIT1" },
		{ 0x5, "TCP_FIN_WAIT2" },
		{ 0x6, "TCP_TIME_WAIT" },
		{ 0x7, "TCP_CLOSE" },
		{ 0x8, "TCP_CLOSE_WAIT" },
		{ 0x9, "TCP_LAST_ACK" },
		{ 0xa, "TCP_LISTEN" },
		{ 0xb, "TCP_CLOSING" },
		{ 0xc, "TCP_NEW_SYN_RECV" },
		{ 0xd, "TCP_BOUND_INACTIVE" },
	},
	.count = 13,
	.unknown = "TCP_???",
};

const struct weir_constants weir_tcp_state_bits = {
	WEIR_ENTRIES(24){
		{ 0x2, "1<<TCP_ESTABLISHED" },
		{ 0x4, "1<<TCP_SYN_SENT" },
		{ 0x8, "1<<TCP_SYN_RECV" },
		{ 0x10, "1<<TCP_FIN_WAIT1" },
		{ 0x20, "1<<TCP_FIN_WAIT2" },
		{ 0x40, "1<<TCP_TIME_WAIT" },
		{ 0x80, "1<<TCP_CLOSE" },
		{ 0x100, "1<<TCP_CLOSE_WAIT" },
		{ 0x200, "1<<TCP_LAST_ACK" },
		{ 0x400, "1<<TCP_LISTEN" },
		{ 0x800, "1<<TCP_CLOSING" },
		{ 0x1000, "1<<TCP_NEW_SYN_RECV" },
		{ 0x2000, "1<<TCP_BOUND_INACTIVE" },
	},
	.count = 13,
	.unknown = "1<<TCP_???",
};

const struct weir_constants weir_diag_socket_types = {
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

const struct weir_constants weir_memory_counters = {
	WEIR_ENTRIES(24){
		{ 0x0, "SK_MEMINFO_RMEM_ALLOC" },
		{ 0x1, "SK_MEMINFO_RCVBUF" },
		{ 0x2, "SK_MEMINFO_WMEM_ALLOC" },
		{ 0x3, "SK_MEMINFO_SNDBUF" },
		{ 0x4, "SK_MEMINFO_FWD_ALLOC" },
		{ 0x5, "SK_MEMINFO_WMEM_QUEUED" },
		{ 0x6, "SK_MEMINFO_OPTMEM" },
		{ 0x7, "SK_MEMINFO_BACKLOG" },
		{ 0x8, "SK_MEMINFO_DROPS" },
	},
	.count = 9,
	.unknown = "SK_MEMINFO_???",
	.decimal = true,
};

const struct weir_constants weir_shutdown_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "RCV_SHUTDOWN" },
		{ 0x2, "SEND_SHUTDOWN" },
	},
	.count = 2,
	.unknown = "???_SHUTDOWN",
};

const struct weir_constants weir_inet_diag_extensions = {
	WEIR_ENTRIES(32){
		{ 0x1, "1<<(INET_DIAG_MEMINFO-1)" },
		{ 0x2, "1<<(INET_DIAG_INFO-1)" },
		{ 0x4, "1<<(INET_DIAG_VEGASINFO-1)" },
		{ 0x8, "1<<(INET_DIAG_CONG-1)" },
		{ 0x10, "1<<(INET_DIAG_TOS-1)" },
		{ 0x20, "1<<(INET_DIAG_TCLASS-1)" },
		{ 0x40, "1<<(INET_DIAG_SKMEMINFO-1)" },
		{ 0x80, "1<<(INET_DIAG_SHUTDOWN-1)" },
	},
	.count = 8,
	.unknown = "1<<INET_DIAG_???",
};

const struct weir_constants weir_inet_diag_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "INET_DIAG_NONE" },
		{ 0x1, "INET_DIAG_MEMINFO" },
		{ 0x2, "INET_DIAG_INFO" },
		{ 0x3, "INET_DIAG_VEGASINFO" },
		{ 0x4, "INET_DIAG_CONG" },
		{ 0x5, "INET_DIAG_TOS" },
		{ 0x6, "INET_DIAG_TCLASS" },
		{ 0x7, "INET_DIAG_SKMEMINFO" },
		{ 0x8, "INET_DIAG_SHUTDOWN" },
		{ 0x9, "INET_DIAG_DCTCPINFO" },
		{ 0xa, "INET_DIAG_PROTOCOL" },
		{ 0xb, "INET_DIAG_SKV6ONLY" },
		{ 0xc, "INET_DIAG_LOCALS" },
		{ 0xd, "INET_DIAG_PEERS" },
		{ 0xe, "INET_DIAG_PAD" },
		{ 0xf, "INET_DIAG_MARK" },
		{ 0x10, "INET_DIAG_BBRINFO" },
		{ 0x11, "INET_DIAG_CLASS_ID" },
		{ 0x12, "INET_DIAG_MD5SIG" },
		{ 0x13, "INET_DIAG_ULP_INFO" },
		{ 0x14, "INET_DIAG_SK_BPF_STORAGES" },
		{ 0x15, "INET_DIAG_CGROUP_ID" },
		{ 0x16, "INET_DIAG_SOCKOPT" },
	},
	.count = 23,
	.unknown = "INET_DIAG_???",
};

const struct weir_constants weir_inet_diag_request_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "INET_DIAG_REQ_NONE" },
		{ 0x1, "INET_DIAG_REQ_BYTECODE" },
		{ 0x2, "INET_DIAG_REQ_SK_BPF_STORAGES" },
		{ 0x3, "INET_DIAG_REQ_PROTOCOL" },
	},
	.count = 4,
	.unknown = "INET_DIAG_REQ_???",
};

const struct weir_constants weir_inet_diag_operations = {
	WEIR_ENTRIES(32){
		{ 0x0, "INET_DIAG_BC_NOP" },
		{ 0x1, "INET_DIAG_BC_JMP" },
		{ 0x2, "INET_DIAG_BC_S_GE" },
		{ 0x3, "INET_DIAG_BC_S_LE" },
		{ 0x4, "INET_DIAG_BC_D_GE" },
		{ 0x5, "INET_DIAG_BC_D_LE" },
		{ 0x6, "INET_DIAG_BC_AUTO" },
		{ 0x7, "INET_DIAG_BC_S_COND" },
		{ 0x8, "INET_DIAG_BC_D_COND" },
		{ 0x9, "INET_DIAG_BC_DEV_COND" },
		{ 0xa, "INET_DIAG_BC_MARK_COND" },
		{ 0xb, "INET_DIAG_BC_S_EQ" },
		{ 0xc, "INET_DIAG_BC_D_EQ" },
		{ 0xd, "INET_DIAG_BC_CGROUP_COND" },
	},
	.count = 14,
	.unknown = "INET_DIAG_BC_???",
};

const struct weir_constants weir_inet_diag_layer_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "INET_ULP_INFO_UNSPEC" },
		{ 0x1, "INET_ULP_INFO_NAME" },
		{ 0x2, "INET_ULP_INFO_TLS" },
		{ 0x3, "INET_ULP_INFO_MPTCP" },
	},
	.count = 4,
	.unknown = "INET_ULP_INFO_???",
};

const struct weir_constants weir_unix_diag_shown = {
	WEIR_ENTRIES(24){
		{ 0x1, "UDIAG_SHOW_NAME" },
		{ 0x2, "UDIAG_SHOW_VFS" },
		{ 0x4, "UDIAG_SHOW_PEER" },
		{ 0x8, "UDIAG_SHOW_ICONS" },
		{ 0x10, "UDIAG_SHOW_RQLEN" },
		{ 0x20, "UDIAG_SHOW_MEMINFO" },
		{ 0x40, "UDIAG_SHOW_UID" },
	},
	.count = 7,
	.unknown = "UDIAG_SHOW_???",
};

const struct weir_constants weir_unix_diag_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "UNIX_DIAG_NAME" },
		{ 0x1, "UNIX_DIAG_VFS" },
		{ 0x2, "UNIX_DIAG_PEER" },
		{ 0x3, "UNIX_DIAG_ICONS" },
		{ 0x4, "UNIX_DIAG_RQLEN" },
		{ 0x5, "UNIX_DIAG_MEMINFO" },
		{ 0x6, "UNIX_DIAG_SHUTDOWN" },
		{ 0x7, "UNIX_DIAG_UID" },
	},
	.count = 8,
	.unknown = "UNIX_DIAG_???",
};

const struct weir_constants weir_netlink_diag_shown = {
	WEIR_ENTRIES(24){
		{ 0x1, "NDIAG_SHOW_MEMINFO" },
		{ 0x2, "NDIAG_SHOW_GROUPS" },
		{ 0x4, "NDIAG_SHOW_RING_CFG" },
		{ 0x8, "NDIAG_SHOW_FLAGS" },
	},
	.count = 4,
	.unknown = "NDIAG_SHOW_???",
};

const struct weir_constants weir_netlink_diag_states = {
	WEIR_ENTRIES(24){
		{ 0x0, "NETLINK_UNCONNECTED" },
		{ 0x1, "NETLINK_CONNECTED" },
		{ 0x7, "TCP_CLOSE" },
	},
	.count = 3,
	.unknown = "NETLINK_???",
};

const struct weir_constants weir_netlink_diag_protocols = {
	WEIR_ENTRIES(16){
		{ 0xff, "NDIAG_PROTO_ALL" },
	},
	.count = 1,
	.unknown = "NETLINK_???",
};

const struct weir_constants weir_netlink_diag_flags = {
	WEIR_ENTRIES(32){
		{ 0x1, "NDIAG_FLAG_CB_RUNNING" },
		{ 0x2, "NDIAG_FLAG_PKTINFO" },
		{ 0x4, "NDIAG_FLAG_BROADCAST_ERROR" },
		{ 0x8, "NDIAG_FLAG_NO_ENOBUFS" },
		{ 0x10, "NDIAG_FLAG_LISTEN_ALL_NSID" },
		{ 0x20, "NDIAG_FLAG_CAP_ACK" },
	},
	.count = 6,
	.unknown = "NDIAG_FLAG_???",
};

const struct weir_constants weir_netlink_diag_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "NETLINK_DIAG_MEMINFO" },
		{ 0x1, "NETLINK_DIAG_GROUPS" },
		{ 0x2, "NETLINK_DIAG_RX_RING" },
		{ 0x3, "NETLINK_DIAG_TX_RING" },
		{ 0x4, "NETLINK_DIAG_FLAGS" },
	},
	.count = 5,
	.unknown = "NETLINK_DIAG_???",
};

const struct weir_constants weir_packet_diag_shown = {
	WEIR_ENTRIES(24){
		{ 0x1, "PACKET_SHOW_INFO" },
		{ 0x2, "PACKET_SHOW_MCLIST" },
		{ 0x4, "PACKET_SHOW_RING_CFG" },
		{ 0x8, "PACKET_SHOW_FANOUT" },
		{ 0x10, "PACKET_SHOW_MEMINFO" },
		{ 0x20, "PACKET_SHOW_FILTER" },
	},
	.count = 6,
	.unknown = "PACKET_SHOW_???",
};

const struct weir_constants weir_packet_diag_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "PACKET_DIAG_INFO" },
		{ 0x1, "PACKET_DIAG_MCLIST" },
		{ 0x2, "PACKET_DIAG_RX_RING" },
		{ 0x3, "PACKET_DIAG_TX_RING" },
		{ 0x4, "PACKET_DIAG_FANOUT" },
		{ 0x5, "PACKET_DIAG_UID" },
		{ 0x6, "PACKET_DIAG_MEMINFO" },
		{ 0x7, "PACKET_DIAG_FILTER" },
	},
	.count = 8,
	.unknown = "PACKET_DIAG_???",
};

const struct weir_constants weir_packet_diag_flags = {
	WEIR_ENTRIES(16){
		{ 0x1, "PDI_RUNNING" },
		{ 0x2, "PDI_AUXDATA" },
		{ 0x4, "PDI_ORIGDEV" },
		{ 0x8, "PDI_VNETHDR" },
		{ 0x10, "PDI_LOSS" },
	},
	.count = 5,
	.unknown = "PDI_???",
};

const struct weir_constants weir_packet_versions = {
	WEIR_ENTRIES(16){
		{ 0x0, "TPACKET_V1" },
		{ 0x1, "TPACKET_V2" },
		{ 0x2, "TPACKET_V3" },
	},
	.count = 3,
	.unknown = "TPACKET_???",
};

const struct weir_constants weir_bpf_storage_lists = {
	WEIR_ENTRIES(32){
		{ 0x0, "SK_DIAG_BPF_STORAGE_REP_NONE" },
		{ 0x1, "SK_DIAG_BPF_STORAGE" },
	},
	.count = 2,
	.unknown = "SK_DIAG_BPF_STORAGE_???",
};

const struct weir_constants weir_bpf_storage_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "SK_DIAG_BPF_STORAGE_NONE" },
		{ 0x1, "SK_DIAG_BPF_STORAGE_PAD" },
		{ 0x2, "SK_DIAG_BPF_STORAGE_MAP_ID" },
		{ 0x3, "SK_DIAG_BPF_STORAGE_MAP_VALUE" },
	},
	.count = 4,
	.unknown = "SK_DIAG_BPF_STORAGE_???",
};

const struct weir_constants weir_tls_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "TLS_INFO_UNSPEC" },
		{ 0x1, "TLS_INFO_VERSION" },
		{ 0x2, "TLS_INFO_CIPHER" },
		{ 0x3, "TLS_INFO_TXCONF" },
		{ 0x4, "TLS_INFO_RXCONF" },
		{ 0x5, "TLS_INFO_ZC_RO_TX" },
		{ 0x6, "TLS_INFO_RX_NO_PAD" },
	},
	.count = 7,
	.unknown = "TLS_INFO_???",
};

const struct weir_constants weir_tls_versions = {
	WEIR_ENTRIES(16){
		{ 0x303, "TLS_1_2_VERSION" },
		{ 0x304, "TLS_1_3_VERSION" },
	},
	.count = 2,
	.unknown = "TLS_???_VERSION",
};

const struct weir_constants weir_tls_ciphers = {
	WEIR_ENTRIES(32){
		{ 0x33, "TLS_CIPHER_AES_GCM_128" },
		{ 0x34, "TLS_CIPHER_AES_GCM_256" },
		{ 0x35, "TLS_CIPHER_AES_CCM_128" },
		{ 0x36, "TLS_CIPHER_CHACHA20_POLY1305" },
		{ 0x37, "TLS_CIPHER_SM4_GCM" },
		{ 0x38, "TLS_CIPHER_SM4_CCM" },
		{ 0x39, "TLS_CIPHER_ARIA_GCM_128" },
		{ 0x3a, "TLS_CIPHER_ARIA_GCM_256" },
	},
	.count = 8,
	.unknown = "TLS_CIPHER_???",
};

const struct weir_constants weir_tls_offloads = {
	WEIR_ENTRIES(24){
		{ 0x1, "TLS_CONF_BASE" },
		{ 0x2, "TLS_CONF_SW" },
		{ 0x3, "TLS_CONF_HW" },
		{ 0x4, "TLS_CONF_HW_RECORD" },
	},
	.count = 4,
	.unknown = "TLS_CONF_???",
};

const struct weir_constants weir_subflow_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "MPTCP_SUBFLOW_ATTR_UNSPEC" },
		{ 0x1, "MPTCP_SUBFLOW_ATTR_TOKEN_REM" },
		{ 0x2, "MPTCP_SUBFLOW_ATTR_TOKEN_LOC" },
		{ 0x3, "MPTCP_SUBFLOW_ATTR_RELWRITE_SEQ" },
		{ 0x4, "MPTCP_SUBFLOW_ATTR_MAP_SEQ" },
		{ 0x5, "MPTCP_SUBFLOW_ATTR_MAP_SFSEQ" },
		{ 0x6, "MPTCP_SUBFLOW_ATTR_SSN_OFFSET" },
		{ 0x7, "MPTCP_SUBFLOW_ATTR_MAP_DATALEN" },
		{ 0x8, "MPTCP_SUBFLOW_ATTR_FLAGS" },
		{ 0x9, "MPTCP_SUBFLOW_ATTR_ID_REM" },
		{ 0xa, "MPTCP_SUBFLOW_ATTR_ID_LOC" },
		{ 0xb, "MPTCP_SUBFLOW_ATTR_PAD" },
	},
	.count = 12,
	.unknown = "MPTCP_SUBFLOW_ATTR_???",
};

const struct weir_constants weir_subflow_flags = {
	WEIR_ENTRIES(40){
		{ 0x1, "MPTCP_SUBFLOW_FLAG_MCAP_REM" },
		{ 0x2, "MPTCP_SUBFLOW_FLAG_MCAP_LOC" },
		{ 0x4, "MPTCP_SUBFLOW_FLAG_JOIN_REM" },
		{ 0x8, "MPTCP_SUBFLOW_FLAG_JOIN_LOC" },
		{ 0x10, "MPTCP_SUBFLOW_FLAG_BKUP_REM" },
		{ 0x20, "MPTCP_SUBFLOW_FLAG_BKUP_LOC" },
		{ 0x40, "MPTCP_SUBFLOW_FLAG_FULLY_ESTABLISHED" },
		{ 0x80, "MPTCP_SUBFLOW_FLAG_CONNECTED" },
		{ 0x100, "MPTCP_SUBFLOW_FLAG_MAPVALID" },
	},
	.count = 9,
	.unknown = "MPTCP_SUBFLOW_FLAG_???",
};

const struct weir_constants weir_smc_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "SMC_DIAG_NONE" },
		{ 0x1, "SMC_DIAG_CONNINFO" },
		{ 0x2, "SMC_DIAG_LGRINFO" },
		{ 0x3, "SMC_DIAG_SHUTDOWN" },
		{ 0x4, "SMC_DIAG_DMBINFO" },
		{ 0x5, "SMC_DIAG_FALLBACK" },
	},
	.count = 6,
	.unknown = "SMC_DIAG_???",
};

const struct weir_constants weir_smc_modes = {
	WEIR_ENTRIES(32){
		{ 0x0, "SMC_DIAG_MODE_SMCR" },
		{ 0x1, "SMC_DIAG_MODE_FALLBACK_TCP" },
		{ 0x2, "SMC_DIAG_MODE_SMCD" },
	},
	.count = 3,
	.unknown = "SMC_DIAG_MODE_???",
};

const struct weir_constants weir_smc_extensions = {
	WEIR_ENTRIES(32){
		{ 0x1, "1<<(SMC_DIAG_CONNINFO-1)" },
		{ 0x2, "1<<(SMC_DIAG_LGRINFO-1)" },
		{ 0x4, "1<<(SMC_DIAG_SHUTDOWN-1)" },
		{ 0x8, "1<<(SMC_DIAG_DMBINFO-1)" },
		{ 0x10, "1<<(SMC_DIAG_FALLBACK-1)" },
	},
	.count = 5,
	.unknown = "1<<SMC_DIAG_??\?-1",
};

const struct weir_constants weir_smc_roles = {
	WEIR_ENTRIES(16){
		{ 0x0, "SMC_CLNT" },
		{ 0x1, "SMC_SERV" },
	},
	.count = 2,
	.unknown = "SMC_???",
};

const struct weir_constants weir_smc_states = {
	WEIR_ENTRIES(24){
		{ 0x1, "SMC_ACTIVE" },
		{ 0x2, "SMC_INIT" },
		{ 0x7, "SMC_CLOSED" },
		{ 0xa, "SMC_LISTEN" },
		{ 0x14, "SMC_PEERCLOSEWAIT1" },
		{ 0x15, "SMC_PEERCLOSEWAIT2" },
		{ 0x16, "SMC_APPCLOSEWAIT1" },
		{ 0x17, "SMC_APPCLOSEWAIT2" },
		{ 0x18, "SMC_APPFINCLOSEWAIT" },
		{ 0x19, "SMC_PEERFINCLOSEWAIT" },
		{ 0x1a, "SMC_PEERABORTWAIT" },
		{ 0x1b, "SMC_PROCESSABORT" },
	},
	.count = 12,
	.unknown = "SMC_???",
};

const struct weir_constants weir_smc_declines = {
	WEIR_ENTRIES(24){
		{ 0x1010000, "SMC_CLC_DECL_MEM" },
		{ 0x2010000, "SMC_CLC_DECL_TIMEOUT_CL" },
		{ 0x2020000, "SMC_CLC_DECL_TIMEOUT_AL" },
		{ 0x3000000, "SMC_CLC_DECL_CNFERR" },
		{ 0x3010000, "SMC_CLC_DECL_PEERNOSMC" },
		{ 0x3020000, "SMC_CLC_DECL_IPSEC" },
		{ 0x3030000, "SMC_CLC_DECL_NOSMCDEV" },
		{ 0x3040000, "SMC_CLC_DECL_MODEUNSUPP" },
		{ 0x3050000, "SMC_CLC_DECL_RMBE_EC" },
		{ 0x3060000, "SMC_CLC_DECL_OPTUNSUPP" },
		{ 0x4000000, "SMC_CLC_DECL_SYNCERR" },
		{ 0x5000000, "SMC_CLC_DECL_PEERDECL" },
		{ 0x9990000, "SMC_CLC_DECL_INTERR" },
		{ 0x9990001, "SMC_CLC_DECL_ERR_RTOK" },
		{ 0x9990002, "SMC_CLC_DECL_ERR_RDYLNK" },
		{ 0x9990003, "SMC_CLC_DECL_ERR_REGRMB" },
	},
	.count = 16,
	.unknown = "SMC_CLC_DECL_???",
};
