/* Generated from message.constants by scripts/generate_constants.py. */
#include "syscall/netlink/generated/message.h"

const struct weir_constants weir_netlink_types = {
	WEIR_ENTRIES(16){
		{ 0x1, "NLMSG_NOOP" },
		{ 0x2, "NLMSG_ERROR" },
		{ 0x3, "NLMSG_DONE" },
		{ 0x4, "NLMSG_OVERRUN" },
	},
	.count = 4,
	.unknown = "NLMSG_???",
};

const struct weir_constants weir_netlink_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "NLM_F_REQUEST" },
		{ 0x2, "NLM_F_MULTI" },
		{ 0x4, "NLM_F_ACK" },
		{ 0x8, "NLM_F_ECHO" },
		{ 0x10, "NLM_F_DUMP_INTR" },
		{ 0x20, "NLM_F_DUMP_FILTERED" },
	},
	.count = 6,
	.unknown = "NLM_F_???",
};

const struct weir_constants weir_netlink_get_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "NLM_F_REQUEST" },
		{ 0x2, "NLM_F_MULTI" },
		{ 0x4, "NLM_F_ACK" },
		{ 0x8, "NLM_F_ECHO" },
		{ 0x10, "NLM_F_DUMP_INTR" },
		{ 0x20, "NLM_F_DUMP_FILTERED" },
		{ 0x300, "NLM_F_DUMP" },
		{ 0x100, "NLM_F_ROOT" },
		{ 0x200, "NLM_F_MATCH" },
		{ 0x400, "NLM_F_ATOMIC" },
	},
	.count = 10,
	.unknown = "NLM_F_???",
};

const struct weir_constants weir_netlink_new_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "NLM_F_REQUEST" },
		{ 0x2, "NLM_F_MULTI" },
		{ 0x4, "NLM_F_ACK" },
		{ 0x8, "NLM_F_ECHO" },
		{ 0x10, "NLM_F_DUMP_INTR" },
		{ 0x20, "NLM_F_DUMP_FILTERED" },
		{ 0x100, "NLM_F_REPLACE" },
		{ 0x200, "NLM_F_EXCL" },
		{ 0x400, "NLM_F_CREATE" },
		{ 0x800, "NLM_F_APPEND" },
	},
	.count = 10,
	.unknown = "NLM_F_???",
};

const struct weir_constants weir_netlink_delete_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "NLM_F_REQUEST" },
		{ 0x2, "NLM_F_MULTI" },
		{ 0x4, "NLM_F_ACK" },
		{ 0x8, "NLM_F_ECHO" },
		{ 0x10, "NLM_F_DUMP_INTR" },
		{ 0x20, "NLM_F_DUMP_FILTERED" },
		{ 0x100, "NLM_F_NONREC" },
		{ 0x200, "NLM_F_BULK" },
	},
	.count = 8,
	.unknown = "NLM_F_???",
};

const struct weir_constants weir_netlink_error_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "NLM_F_REQUEST" },
		{ 0x2, "NLM_F_MULTI" },
		{ 0x4, "NLM_F_ACK" },
		{ 0x8, "NLM_F_ECHO" },
		{ 0x10, "NLM_F_DUMP_INTR" },
		{ 0x20, "NLM_F_DUMP_FILTERED" },
		{ 0x100, "NLM_F_CAPPED" },
		{ 0x200, "NLM_F_ACK_TLVS" },
	},
	.count = 8,
	.unknown = "NLM_F_???",
};

const struct weir_constants weir_netlink_error_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "NLMSGERR_ATTR_UNUSED" },
		{ 0x1, "NLMSGERR_ATTR_MSG" },
		{ 0x2, "NLMSGERR_ATTR_OFFS" },
		{ 0x3, "NLMSGERR_ATTR_COOKIE" },
		{ 0x4, "NLMSGERR_ATTR_POLICY" },
		{ 0x5, "NLMSGERR_ATTR_MISS_TYPE" },
		{ 0x6, "NLMSGERR_ATTR_MISS_NEST" },
	},
	.count = 7,
	.unknown = "NLMSGERR_ATTR_???",
};

const struct weir_constants weir_attribute_flags = {
	WEIR_ENTRIES(24){
		{ 0x8000, "NLA_F_NESTED" },
		{ 0x4000, "NLA_F_NET_BYTEORDER" },
	},
	.count = 2,
};

const struct weir_constants weir_route_messages = {
	WEIR_ENTRIES(24){
		{ 0x10, "RTM_NEWLINK" },
		{ 0x11, "RTM_DELLINK" },
		{ 0x12, "RTM_GETLINK" },
		{ 0x13, "RTM_SETLINK" },
		{ 0x14, "RTM_NEWADDR" },
		{ 0x15, "RTM_DELADDR" },
		{ 0x16, "RTM_GETADDR" },
		{ 0x18, "RTM_NEWROUTE" },
		{ 0x19, "RTM_DELROUTE" },
		{ 0x1a, "RTM_GETROUTE" },
		{ 0x1c, "RTM_NEWNEIGH" },
		{ 0x1d, "RTM_DELNEIGH" },
		{ 0x1e, "RTM_GETNEIGH" },
		{ 0x20, "RTM_NEWRULE" },
		{ 0x21, "RTM_DELRULE" },
		{ 0x22, "RTM_GETRULE" },
		{ 0x24, "RTM_NEWQDISC" },
		{ 0x25, "RTM_DELQDISC" },
		{ 0x26, "RTM_GETQDISC" },
		{ 0x28, "RTM_NEWTCLASS" },
		{ 0x29, "RTM_DELTCLASS" },
		{ 0x2a, "RTM_GETTCLASS" },
		{ 0x2c, "RTM_NEWTFILTER" },
		{ 0x2d, "RTM_DELTFILTER" },
		{ 0x2e, "RTM_GETTFILTER" },
		{ 0x30, "RTM_NEWACTION" },
		{ 0x31, "RTM_DELACTION" },
		{ 0x32, "RTM_GETACTION" },
		{ 0x34, "RTM_NEWPREFIX" },
		{ 0x3a, "RTM_GETMULTICAST" },
		{ 0x3e, "RTM_GETANYCAST" },
		{ 0x40, "RTM_NEWNEIGHTBL" },
		{ 0x42, "RTM_GETNEIGHTBL" },
		{ 0x43, "RTM_SETNEIGHTBL" },
		{ 0x44, "RTM_NEWNDUSEROPT" },
		{ 0x48, "RTM_NEWADDRLABEL" },
		{ 0x49, "RTM_DELADDRLABEL" },
		{ 0x4a, "RTM_GETADDRLABEL" },
		{ 0x4e, "RTM_GETDCB" },
		{ 0x4f, "RTM_SETDCB" },
		{ 0x50, "RTM_NEWNETCONF" },
		{ 0x51, "RTM_DELNETCONF" },
		{ 0x52, "RTM_GETNETCONF" },
		{ 0x54, "RTM_NEWMDB" },
		{ 0x55, "RTM_DELMDB" },
		{ 0x56, "RTM_GETMDB" },
		{ 0x58, "RTM_NEWNSID" },
		{ 0x59, "RTM_DELNSID" },
		{ 0x5a, "RTM_GETNSID" },
		{ 0x5c, "RTM_NEWSTATS" },
		{ 0x5e, "RTM_GETSTATS" },
		{ 0x5f, "RTM_SETSTATS" },
		{ 0x60, "RTM_NEWCACHEREPORT" },
		{ 0x64, "RTM_NEWCHAIN" },
		{ 0x65, "RTM_DELCHAIN" },
		{ 0x66, "RTM_GETCHAIN" },
		{ 0x68, "RTM_NEWNEXTHOP" },
		{ 0x69, "RTM_DELNEXTHOP" },
		{ 0x6a, "RTM_GETNEXTHOP" },
		{ 0x6c, "RTM_NEWLINKPROP" },
		{ 0x6d, "RTM_DELLINKPROP" },
		{ 0x6e, "RTM_GETLINKPROP" },
		{ 0x70, "RTM_NEWVLAN" },
		{ 0x71, "RTM_DELVLAN" },
		{ 0x72, "RTM_GETVLAN" },
		{ 0x74, "RTM_NEWNEXTHOPBUCKET" },
		{ 0x75, "RTM_DELNEXTHOPBUCKET" },
		{ 0x76, "RTM_GETNEXTHOPBUCKET" },
		{ 0x78, "RTM_NEWTUNNEL" },
		{ 0x79, "RTM_DELTUNNEL" },
		{ 0x7a, "RTM_GETTUNNEL" },
		{ 0x38, "RTM_NEWMULTICAST" },
		{ 0x39, "RTM_DELMULTICAST" },
		{ 0x3c, "RTM_NEWANYCAST" },
		{ 0x3d, "RTM_DELANYCAST" },
	},
	.count = 75,
	.unknown = "RTM_???",
};

const struct weir_constants weir_diag_messages = {
	WEIR_ENTRIES(24){
		{ 0x12, "TCPDIAG_GETSOCK" },
		{ 0x13, "DCCPDIAG_GETSOCK" },
		{ 0x14, "SOCK_DIAG_BY_FAMILY" },
		{ 0x15, "SOCK_DESTROY" },
	},
	.count = 4,
	.unknown = "SOCK_DIAG_???",
};

const struct weir_constants weir_selinux_messages = {
	WEIR_ENTRIES(24){
		{ 0x10, "SELNL_MSG_SETENFORCE" },
		{ 0x11, "SELNL_MSG_POLICYLOAD" },
	},
	.count = 2,
	.unknown = "SELNL_MSG_???",
};

const struct weir_constants weir_crypto_messages = {
	WEIR_ENTRIES(24){
		{ 0x10, "CRYPTO_MSG_NEWALG" },
		{ 0x11, "CRYPTO_MSG_DELALG" },
		{ 0x12, "CRYPTO_MSG_UPDATEALG" },
		{ 0x13, "CRYPTO_MSG_GETALG" },
		{ 0x14, "CRYPTO_MSG_DELRNG" },
		{ 0x15, "CRYPTO_MSG_GETSTAT" },
	},
	.count = 6,
	.unknown = "CRYPTO_MSG_???",
};

const struct weir_constants weir_crypto_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "CRYPTOCFGA_UNSPEC" },
		{ 0x1, "CRYPTOCFGA_PRIORITY_VAL" },
		{ 0x2, "CRYPTOCFGA_REPORT_LARVAL" },
		{ 0x3, "CRYPTOCFGA_REPORT_HASH" },
		{ 0x4, "CRYPTOCFGA_REPORT_BLKCIPHER" },
		{ 0x5, "CRYPTOCFGA_REPORT_AEAD" },
		{ 0x6, "CRYPTOCFGA_REPORT_COMPRESS" },
		{ 0x7, "CRYPTOCFGA_REPORT_RNG" },
		{ 0x8, "CRYPTOCFGA_REPORT_CIPHER" },
		{ 0x9, "CRYPTOCFGA_REPORT_AKCIPHER" },
		{ 0xa, "CRYPTOCFGA_REPORT_KPP" },
		{ 0xb, "CRYPTOCFGA_REPORT_ACOMP" },
	},
	.count = 12,
	.unknown = "CRYPTOCFGA_???",
};

const struct weir_constants weir_audit_messages = {
	WEIR_ENTRIES(32){
		{ 0x3e8, "AUDIT_GET" },
		{ 0x3e9, "AUDIT_SET" },
		{ 0x3ea, "AUDIT_LIST" },
		{ 0x3eb, "AUDIT_ADD" },
		{ 0x3ec, "AUDIT_DEL" },
		{ 0x3ed, "AUDIT_USER" },
		{ 0x3ee, "AUDIT_LOGIN" },
		{ 0x3ef, "AUDIT_WATCH_INS" },
		{ 0x3f0, "AUDIT_WATCH_REM" },
		{ 0x3f1, "AUDIT_WATCH_LIST" },
		{ 0x3f2, "AUDIT_SIGNAL_INFO" },
		{ 0x3f3, "AUDIT_ADD_RULE" },
		{ 0x3f4, "AUDIT_DEL_RULE" },
		{ 0x3f5, "AUDIT_LIST_RULES" },
		{ 0x3f6, "AUDIT_TRIM" },
		{ 0x3f7, "AUDIT_MAKE_EQUIV" },
		{ 0x3f8, "AUDIT_TTY_GET" },
		{ 0x3f9, "AUDIT_TTY_SET" },
		{ 0x527, "AUDIT_TTY" },
		{ 0x3fa, "AUDIT_SET_FEATURE" },
		{ 0x3fb, "AUDIT_GET_FEATURE" },
		{ 0x44c, "AUDIT_FIRST_USER_MSG" },
		{ 0x4af, "AUDIT_LAST_USER_MSG" },
		{ 0x834, "AUDIT_FIRST_USER_MSG2" },
		{ 0xbb7, "AUDIT_LAST_USER_MSG2" },
		{ 0x453, "AUDIT_USER_AVC" },
		{ 0x464, "AUDIT_USER_TTY" },
		{ 0x4b0, "AUDIT_DAEMON_START" },
		{ 0x4b1, "AUDIT_DAEMON_END" },
		{ 0x4b2, "AUDIT_DAEMON_ABORT" },
		{ 0x4b3, "AUDIT_DAEMON_CONFIG" },
		{ 0x514, "AUDIT_SYSCALL" },
		{ 0x516, "AUDIT_PATH" },
		{ 0x517, "AUDIT_IPC" },
		{ 0x51f, "AUDIT_IPC_SET_PERM" },
		{ 0x518, "AUDIT_SOCKETCALL" },
		{ 0x519, "AUDIT_CONFIG_CHANGE" },
		{ 0x51a, "AUDIT_SOCKADDR" },
		{ 0x51b, "AUDIT_CWD" },
		{ 0x51d, "AUDIT_EXECVE" },
		{ 0x520, "AUDIT_MQ_OPEN" },
		{ 0x521, "AUDIT_MQ_SENDRECV" },
		{ 0x522, "AUDIT_MQ_NOTIFY" },
		{ 0x523, "AUDIT_MQ_GETSETATTR" },
		{ 0x524, "AUDIT_KERNEL_OTHER" },
		{ 0x7d0, "AUDIT_KERNEL" },
		{ 0x525, "AUDIT_FD_PAIR" },
		{ 0x526, "AUDIT_OBJ_PID" },
		{ 0x528, "AUDIT_EOE" },
		{ 0x529, "AUDIT_BPRM_FCAPS" },
		{ 0x52a, "AUDIT_CAPSET" },
		{ 0x52b, "AUDIT_MMAP" },
		{ 0x52c, "AUDIT_NETFILTER_PKT" },
		{ 0x52d, "AUDIT_NETFILTER_CFG" },
		{ 0x52e, "AUDIT_SECCOMP" },
		{ 0x52f, "AUDIT_PROCTITLE" },
		{ 0x530, "AUDIT_FEATURE_CHANGE" },
		{ 0x531, "AUDIT_REPLACE" },
		{ 0x532, "AUDIT_KERN_MODULE" },
		{ 0x533, "AUDIT_FANOTIFY" },
		{ 0x534, "AUDIT_TIME_INJOFFSET" },
		{ 0x535, "AUDIT_TIME_ADJNTPVAL" },
		{ 0x536, "AUDIT_BPF" },
		{ 0x537, "AUDIT_EVENT_LISTENER" },
		{ 0x538, "AUDIT_URINGOP" },
		{ 0x539, "AUDIT_OPENAT2" },
		{ 0x53a, "AUDIT_DM_CTRL" },
		{ 0x53b, "AUDIT_DM_EVENT" },
		{ 0x57b, "AUDIT_MAC_POLICY_LOAD" },
		{ 0x57c, "AUDIT_MAC_STATUS" },
		{ 0x57d, "AUDIT_MAC_CONFIG_CHANGE" },
		{ 0x57e, "AUDIT_MAC_UNLBL_ALLOW" },
		{ 0x57f, "AUDIT_MAC_CIPSOV4_ADD" },
		{ 0x580, "AUDIT_MAC_CIPSOV4_DEL" },
		{ 0x581, "AUDIT_MAC_MAP_ADD" },
		{ 0x582, "AUDIT_MAC_MAP_DEL" },
		{ 0x583, "AUDIT_MAC_IPSEC_ADDSA" },
		{ 0x584, "AUDIT_MAC_IPSEC_DELSA" },
		{ 0x585, "AUDIT_MAC_IPSEC_ADDSPD" },
		{ 0x586, "AUDIT_MAC_IPSEC_DELSPD" },
		{ 0x587, "AUDIT_MAC_IPSEC_EVENT" },
		{ 0x588, "AUDIT_MAC_UNLBL_STCADD" },
		{ 0x589, "AUDIT_MAC_UNLBL_STCDEL" },
		{ 0x58a, "AUDIT_MAC_CALIPSO_ADD" },
		{ 0x58b, "AUDIT_MAC_CALIPSO_DEL" },
		{ 0x58c, "AUDIT_IPE_ACCESS" },
		{ 0x58d, "AUDIT_IPE_CONFIG_CHANGE" },
		{ 0x58e, "AUDIT_IPE_POLICY_LOAD" },
		{ 0x6a4, "AUDIT_ANOM_PROMISCUOUS" },
		{ 0x6a5, "AUDIT_ANOM_ABEND" },
		{ 0x6a6, "AUDIT_ANOM_LINK" },
		{ 0x6a7, "AUDIT_ANOM_CREAT" },
		{ 0x708, "AUDIT_INTEGRITY_DATA" },
		{ 0x709, "AUDIT_INTEGRITY_METADATA" },
		{ 0x70a, "AUDIT_INTEGRITY_STATUS" },
		{ 0x70b, "AUDIT_INTEGRITY_HASH" },
		{ 0x70c, "AUDIT_INTEGRITY_PCR" },
		{ 0x70d, "AUDIT_INTEGRITY_RULE" },
		{ 0x70e, "AUDIT_INTEGRITY_EVM_XATTR" },
		{ 0x70f, "AUDIT_INTEGRITY_POLICY_RULE" },
		{ 0x578, "AUDIT_AVC" },
		{ 0x57a, "AUDIT_AVC_PATH" },
		{ 0x579, "AUDIT_SELINUX_ERR" },
		{ 0x515, "AUDIT_FS_WATCH" },
		{ 0x707, "AUDIT_LAST_KERN_ANOM_MSG" },
	},
	.count = 105,
	.unknown = "AUDIT_???",
};

const struct weir_constants weir_generic_families = {
	WEIR_ENTRIES(16){
		{ 0x10, "nlctrl" },
		{ 0x11, "VFS_DQUOT" },
	},
	.count = 2,
	.unknown = "GENERIC_FAMILY_???",
};

const struct weir_constants weir_controller_commands = {
	WEIR_ENTRIES(24){
		{ 0x0, "CTRL_CMD_UNSPEC" },
		{ 0x1, "CTRL_CMD_NEWFAMILY" },
		{ 0x2, "CTRL_CMD_DELFAMILY" },
		{ 0x3, "CTRL_CMD_GETFAMILY" },
		{ 0x4, "CTRL_CMD_NEWOPS" },
		{ 0x5, "CTRL_CMD_DELOPS" },
		{ 0x6, "CTRL_CMD_GETOPS" },
		{ 0x7, "CTRL_CMD_NEWMCAST_GRP" },
		{ 0x8, "CTRL_CMD_DELMCAST_GRP" },
		{ 0x9, "CTRL_CMD_GETMCAST_GRP" },
		{ 0xa, "CTRL_CMD_GETPOLICY" },
	},
	.count = 11,
	.unknown = "CTRL_CMD_???",
};

const struct weir_constants weir_controller_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "CTRL_ATTR_UNSPEC" },
		{ 0x1, "CTRL_ATTR_FAMILY_ID" },
		{ 0x2, "CTRL_ATTR_FAMILY_NAME" },
		{ 0x3, "CTRL_ATTR_VERSION" },
		{ 0x4, "CTRL_ATTR_HDRSIZE" },
		{ 0x5, "CTRL_ATTR_MAXATTR" },
		{ 0x6, "CTRL_ATTR_OPS" },
		{ 0x7, "CTRL_ATTR_MCAST_GROUPS" },
		{ 0x8, "CTRL_ATTR_POLICY" },
		{ 0xa, "CTRL_ATTR_OP" },
		{ 0x9, "CTRL_ATTR_OP_POLICY" },
	},
	.count = 11,
	.unknown = "CTRL_ATTR_???",
};

const struct weir_constants weir_controller_operation_attributes = {
	WEIR_ENTRIES(24){
		{ 0x0, "CTRL_ATTR_OP_UNSPEC" },
		{ 0x1, "CTRL_ATTR_OP_ID" },
		{ 0x2, "CTRL_ATTR_OP_FLAGS" },
	},
	.count = 3,
	.unknown = "CTRL_ATTR_OP_???",
};

const struct weir_constants weir_controller_operation_flags = {
	WEIR_ENTRIES(24){
		{ 0x1, "GENL_ADMIN_PERM" },
		{ 0x2, "GENL_CMD_CAP_DO" },
		{ 0x4, "GENL_CMD_CAP_DUMP" },
		{ 0x8, "GENL_CMD_CAP_HASPOL" },
		{ 0x10, "GENL_UNS_ADMIN_PERM" },
	},
	.count = 5,
	.unknown = "GENL_???",
};

const struct weir_constants weir_controller_group_attributes = {
	WEIR_ENTRIES(32){
		{ 0x0, "CTRL_ATTR_MCAST_GRP_UNSPEC" },
		{ 0x1, "CTRL_ATTR_MCAST_GRP_NAME" },
		{ 0x2, "CTRL_ATTR_MCAST_GRP_ID" },
	},
	.count = 3,
	.unknown = "CTRL_ATTR_MCAST_GRP_???",
};

const struct weir_constants weir_xfrm_messages = {
	WEIR_ENTRIES(24){
		{ 0x10, "XFRM_MSG_NEWSA" },
		{ 0x11, "XFRM_MSG_DELSA" },
		{ 0x12, "XFRM_MSG_GETSA" },
		{ 0x13, "XFRM_MSG_NEWPOLICY" },
		{ 0x14, "XFRM_MSG_DELPOLICY" },
		{ 0x15, "XFRM_MSG_GETPOLICY" },
		{ 0x16, "XFRM_MSG_ALLOCSPI" },
		{ 0x17, "XFRM_MSG_ACQUIRE" },
		{ 0x18, "XFRM_MSG_EXPIRE" },
		{ 0x19, "XFRM_MSG_UPDPOLICY" },
		{ 0x1a, "XFRM_MSG_UPDSA" },
		{ 0x1b, "XFRM_MSG_POLEXPIRE" },
		{ 0x1c, "XFRM_MSG_FLUSHSA" },
		{ 0x1d, "XFRM_MSG_FLUSHPOLICY" },
		{ 0x1e, "XFRM_MSG_NEWAE" },
		{ 0x1f, "XFRM_MSG_GETAE" },
		{ 0x20, "XFRM_MSG_REPORT" },
		{ 0x21, "XFRM_MSG_MIGRATE" },
		{ 0x22, "XFRM_MSG_NEWSADINFO" },
		{ 0x23, "XFRM_MSG_GETSADINFO" },
		{ 0x24, "XFRM_MSG_NEWSPDINFO" },
		{ 0x25, "XFRM_MSG_GETSPDINFO" },
		{ 0x26, "XFRM_MSG_MAPPING" },
		{ 0x27, "XFRM_MSG_SETDEFAULT" },
		{ 0x28, "XFRM_MSG_GETDEFAULT" },
	},
	.count = 25,
	.unknown = "XFRM_MSG_???",
};

const struct weir_constants weir_netfilter_messages = {
	WEIR_ENTRIES(24){
		{ 0x10, "NFNL_MSG_BATCH_BEGIN" },
		{ 0x11, "NFNL_MSG_BATCH_END" },
	},
	.count = 2,
};

const struct weir_constants weir_netfilter_versions = {
	WEIR_ENTRIES(16){
		{ 0x0, "NFNETLINK_V0" },
	},
	.count = 1,
	.unknown = "NFNETLINK_???",
};

const struct weir_constants weir_netfilter_subsystems = {
	WEIR_ENTRIES(32){
		{ 0x0, "NFNL_SUBSYS_NONE" },
		{ 0x1, "NFNL_SUBSYS_CTNETLINK" },
		{ 0x2, "NFNL_SUBSYS_CTNETLINK_EXP" },
		{ 0x3, "NFNL_SUBSYS_QUEUE" },
		{ 0x4, "NFNL_SUBSYS_ULOG" },
		{ 0x5, "NFNL_SUBSYS_OSF" },
		{ 0x6, "NFNL_SUBSYS_IPSET" },
		{ 0x7, "NFNL_SUBSYS_ACCT" },
		{ 0x8, "NFNL_SUBSYS_CTNETLINK_TIMEOUT" },
		{ 0x9, "NFNL_SUBSYS_CTHELPER" },
		{ 0xa, "NFNL_SUBSYS_NFTABLES" },
		{ 0xb, "NFNL_SUBSYS_NFT_COMPAT" },
		{ 0xc, "NFNL_SUBSYS_HOOK" },
	},
	.count = 13,
	.unknown = "NFNL_SUBSYS_???",
};

const struct weir_constants weir_conntrack_messages = {
	WEIR_ENTRIES(32){
		{ 0x0, "IPCTNL_MSG_CT_NEW" },
		{ 0x1, "IPCTNL_MSG_CT_GET" },
		{ 0x2, "IPCTNL_MSG_CT_DELETE" },
		{ 0x3, "IPCTNL_MSG_CT_GET_CTRZERO" },
		{ 0x4, "IPCTNL_MSG_CT_GET_STATS_CPU" },
		{ 0x5, "IPCTNL_MSG_CT_GET_STATS" },
		{ 0x6, "IPCTNL_MSG_CT_GET_DYING" },
		{ 0x7, "IPCTNL_MSG_CT_GET_UNCONFIRMED" },
	},
	.count = 8,
	.unknown = "IPCTNL_MSG_CT_???",
};

const struct weir_constants weir_expectation_messages = {
	WEIR_ENTRIES(32){
		{ 0x0, "IPCTNL_MSG_EXP_NEW" },
		{ 0x1, "IPCTNL_MSG_EXP_GET" },
		{ 0x2, "IPCTNL_MSG_EXP_DELETE" },
		{ 0x3, "IPCTNL_MSG_EXP_GET_STATS_CPU" },
	},
	.count = 4,
	.unknown = "IPCTNL_MSG_EXP_???",
};

const struct weir_constants weir_queue_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFQNL_MSG_PACKET" },
		{ 0x1, "NFQNL_MSG_VERDICT" },
		{ 0x2, "NFQNL_MSG_CONFIG" },
		{ 0x3, "NFQNL_MSG_VERDICT_BATCH" },
	},
	.count = 4,
	.unknown = "NFQNL_MSG_???",
};

const struct weir_constants weir_ulog_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFULNL_MSG_PACKET" },
		{ 0x1, "NFULNL_MSG_CONFIG" },
	},
	.count = 2,
	.unknown = "NFULNL_MSG_???",
};

const struct weir_constants weir_ipset_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "IPSET_CMD_NONE" },
		{ 0x1, "IPSET_CMD_PROTOCOL" },
		{ 0x2, "IPSET_CMD_CREATE" },
		{ 0x3, "IPSET_CMD_DESTROY" },
		{ 0x4, "IPSET_CMD_FLUSH" },
		{ 0x5, "IPSET_CMD_RENAME" },
		{ 0x6, "IPSET_CMD_SWAP" },
		{ 0x7, "IPSET_CMD_LIST" },
		{ 0x8, "IPSET_CMD_SAVE" },
		{ 0x9, "IPSET_CMD_ADD" },
		{ 0xa, "IPSET_CMD_DEL" },
		{ 0xb, "IPSET_CMD_TEST" },
		{ 0xc, "IPSET_CMD_HEADER" },
		{ 0xd, "IPSET_CMD_TYPE" },
		{ 0xe, "IPSET_CMD_GET_BYNAME" },
		{ 0xf, "IPSET_CMD_GET_BYINDEX" },
		{ 0x10, "IPSET_CMD_RESTORE" },
		{ 0x11, "IPSET_CMD_HELP" },
		{ 0x12, "IPSET_CMD_VERSION" },
		{ 0x13, "IPSET_CMD_QUIT" },
		{ 0x14, "IPSET_CMD_COMMIT" },
	},
	.count = 21,
	.unknown = "IPSET_CMD_???",
};

const struct weir_constants weir_fingerprint_messages = {
	WEIR_ENTRIES(16){
		{ 0x0, "OSF_MSG_ADD" },
		{ 0x1, "OSF_MSG_REMOVE" },
	},
	.count = 2,
	.unknown = "OSF_MSG_???",
};

const struct weir_constants weir_hook_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFNL_MSG_HOOK_GET" },
	},
	.count = 1,
	.unknown = "NFT_MSG_HOOK_???",
};

const struct weir_constants weir_accounting_messages = {
	WEIR_ENTRIES(32){
		{ 0x0, "NFNL_MSG_ACCT_NEW" },
		{ 0x1, "NFNL_MSG_ACCT_GET" },
		{ 0x2, "NFNL_MSG_ACCT_GET_CTRZERO" },
		{ 0x3, "NFNL_MSG_ACCT_DEL" },
		{ 0x4, "NFNL_MSG_ACCT_OVERQUOTA" },
	},
	.count = 5,
	.unknown = "NFNL_MSG_ACCT_???",
};

const struct weir_constants weir_timeout_messages = {
	WEIR_ENTRIES(32){
		{ 0x0, "IPCTNL_MSG_TIMEOUT_NEW" },
		{ 0x1, "IPCTNL_MSG_TIMEOUT_GET" },
		{ 0x2, "IPCTNL_MSG_TIMEOUT_DELETE" },
		{ 0x3, "IPCTNL_MSG_TIMEOUT_DEFAULT_SET" },
		{ 0x4, "IPCTNL_MSG_TIMEOUT_DEFAULT_GET" },
	},
	.count = 5,
	.unknown = "IPCTNL_MSG_TIMEOUT_???",
};

const struct weir_constants weir_helper_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFNL_MSG_CTHELPER_NEW" },
		{ 0x1, "NFNL_MSG_CTHELPER_GET" },
		{ 0x2, "NFNL_MSG_CTHELPER_DEL" },
	},
	.count = 3,
	.unknown = "NFNL_MSG_CTHELPER_???",
};

const struct weir_constants weir_nftables_messages = {
	WEIR_ENTRIES(32){
		{ 0x0, "NFT_MSG_NEWTABLE" },
		{ 0x1, "NFT_MSG_GETTABLE" },
		{ 0x2, "NFT_MSG_DELTABLE" },
		{ 0x3, "NFT_MSG_NEWCHAIN" },
		{ 0x4, "NFT_MSG_GETCHAIN" },
		{ 0x5, "NFT_MSG_DELCHAIN" },
		{ 0x6, "NFT_MSG_NEWRULE" },
		{ 0x7, "NFT_MSG_GETRULE" },
		{ 0x8, "NFT_MSG_DELRULE" },
		{ 0x9, "NFT_MSG_NEWSET" },
		{ 0xa, "NFT_MSG_GETSET" },
		{ 0xb, "NFT_MSG_DELSET" },
		{ 0xc, "NFT_MSG_NEWSETELEM" },
		{ 0xd, "NFT_MSG_GETSETELEM" },
		{ 0xe, "NFT_MSG_DELSETELEM" },
		{ 0xf, "NFT_MSG_NEWGEN" },
		{ 0x10, "NFT_MSG_GETGEN" },
		{ 0x11, "NFT_MSG_TRACE" },
		{ 0x12, "NFT_MSG_NEWOBJ" },
		{ 0x13, "NFT_MSG_GETOBJ" },
		{ 0x14, "NFT_MSG_DELOBJ" },
		{ 0x15, "NFT_MSG_GETOBJ_RESET" },
		{ 0x16, "NFT_MSG_NEWFLOWTABLE" },
		{ 0x17, "NFT_MSG_GETFLOWTABLE" },
		{ 0x18, "NFT_MSG_DELFLOWTABLE" },
		{ 0x19, "NFT_MSG_GETRULE_RESET" },
		{ 0x1a, "NFT_MSG_DESTROYTABLE" },
		{ 0x1b, "NFT_MSG_DESTROYCHAIN" },
		{ 0x1c, "NFT_MSG_DESTROYRULE" },
		{ 0x1d, "NFT_MSG_DESTROYSET" },
		{ 0x1e, "NFT_MSG_DESTROYSETELEM" },
		{ 0x1f, "NFT_MSG_DESTROYOBJ" },
		{ 0x20, "NFT_MSG_DESTROYFLOWTABLE" },
		{ 0x21, "NFT_MSG_GETSETELEM_RESET" },
	},
	.count = 34,
	.unknown = "NFT_MSG_???",
};

const struct weir_constants weir_nft_compat_messages = {
	WEIR_ENTRIES(24){
		{ 0x0, "NFNL_MSG_COMPAT_GET" },
	},
	.count = 1,
	.unknown = "NFNL_MSG_COMPAT_???",
};
