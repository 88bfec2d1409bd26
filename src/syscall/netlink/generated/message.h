/* Generated from message.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_netlink_types;
#define UAPI_NLMSG_NOOP 0x1
#define UAPI_NLMSG_ERROR 0x2
#define UAPI_NLMSG_DONE 0x3
#define UAPI_NLMSG_OVERRUN 0x4
extern const struct weir_constants weir_netlink_flags;
#define UAPI_NLM_F_REQUEST 0x1
#define UAPI_NLM_F_MULTI 0x2
#define UAPI_NLM_F_ACK 0x4
#define UAPI_NLM_F_ECHO 0x8
#define UAPI_NLM_F_DUMP_INTR 0x10
#define UAPI_NLM_F_DUMP_FILTERED 0x20
extern const struct weir_constants weir_netlink_get_flags;
extern const struct weir_constants weir_netlink_new_flags;
extern const struct weir_constants weir_netlink_delete_flags;
extern const struct weir_constants weir_netlink_error_flags;
extern const struct weir_constants weir_netlink_error_attributes;
#define UAPI_NLMSGERR_ATTR_UNUSED 0x0
#define UAPI_NLMSGERR_ATTR_MSG 0x1
#define UAPI_NLMSGERR_ATTR_OFFS 0x2
#define UAPI_NLMSGERR_ATTR_COOKIE 0x3
#define UAPI_NLMSGERR_ATTR_POLICY 0x4
#define UAPI_NLMSGERR_ATTR_MISS_TYPE 0x5
#define UAPI_NLMSGERR_ATTR_MISS_NEST 0x6
extern const struct weir_constants weir_attribute_flags;
extern const struct weir_constants weir_route_messages;
#define UAPI_RTM_NEWLINK 0x10
#define UAPI_RTM_DELLINK 0x11
#define UAPI_RTM_GETLINK 0x12
#define UAPI_RTM_SETLINK 0x13
#define UAPI_RTM_NEWADDR 0x14
#define UAPI_RTM_DELADDR 0x15
#define UAPI_RTM_GETADDR 0x16
#define UAPI_RTM_NEWROUTE 0x18
#define UAPI_RTM_DELROUTE 0x19
#define UAPI_RTM_GETROUTE 0x1a
#define UAPI_RTM_NEWNEIGH 0x1c
#define UAPI_RTM_DELNEIGH 0x1d
#define UAPI_RTM_GETNEIGH 0x1e
#define UAPI_RTM_NEWRULE 0x20
#define UAPI_RTM_DELRULE 0x21
#define UAPI_RTM_GETRULE 0x22
#define UAPI_RTM_NEWQDISC 0x24
#define UAPI_RTM_DELQDISC 0x25
#define UAPI_RTM_GETQDISC 0x26
#define UAPI_RTM_NEWTCLASS 0x28
#define UAPI_RTM_DELTCLASS 0x29
#define UAPI_RTM_GETTCLASS 0x2a
#define UAPI_RTM_NEWTFILTER 0x2c
#define UAPI_RTM_DELTFILTER 0x2d
#define UAPI_RTM_GETTFILTER 0x2e
#define UAPI_RTM_NEWACTION 0x30
#define UAPI_RTM_DELACTION 0x31
#define UAPI_RTM_GETACTION 0x32
#define UAPI_RTM_NEWPREFIX 0x34
#define UAPI_RTM_GETMULTICAST 0x3a
#define UAPI_RTM_GETANYCAST 0x3e
#define UAPI_RTM_NEWNEIGHTBL 0x40
#define UAPI_RTM_GETNEIGHTBL 0x42
#define UAPI_RTM_SETNEIGHTBL 0x43
#define UAPI_RTM_NEWNDUSEROPT 0x44
#define UAPI_RTM_NEWADDRLABEL 0x48
#define UAPI_RTM_DELADDRLABEL 0x49
#define UAPI_RTM_GETADDRLABEL 0x4a
#define UAPI_RTM_GETDCB 0x4e
#define UAPI_RTM_SETDCB 0x4f
#define UAPI_RTM_NEWNETCONF 0x50
#define UAPI_RTM_DELNETCONF 0x51
#define UAPI_RTM_GETNETCONF 0x52
#define UAPI_RTM_NEWMDB 0x54
#define UAPI_RTM_DELMDB 0x55
#define UAPI_RTM_GETMDB 0x56
#define UAPI_RTM_NEWNSID 0x58
#define UAPI_RTM_DELNSID 0x59
#define UAPI_RTM_GETNSID 0x5a
#define UAPI_RTM_NEWSTATS 0x5c
#define UAPI_RTM_GETSTATS 0x5e
#define UAPI_RTM_SETSTATS 0x5f
#define UAPI_RTM_NEWCACHEREPORT 0x60
#define UAPI_RTM_NEWCHAIN 0x64
#define UAPI_RTM_DELCHAIN 0x65
#define UAPI_RTM_GETCHAIN 0x66
#define UAPI_RTM_NEWNEXTHOP 0x68
#define UAPI_RTM_DELNEXTHOP 0x69
#define UAPI_RTM_GETNEXTHOP 0x6a
#define UAPI_RTM_NEWLINKPROP 0x6c
#define UAPI_RTM_DELLINKPROP 0x6d
#define UAPI_RTM_GETLINKPROP 0x6e
#define UAPI_RTM_NEWVLAN 0x70
#define UAPI_RTM_DELVLAN 0x71
#define UAPI_RTM_GETVLAN 0x72
#define UAPI_RTM_NEWNEXTHOPBUCKET 0x74
#define UAPI_RTM_DELNEXTHOPBUCKET 0x75
#define UAPI_RTM_GETNEXTHOPBUCKET 0x76
#define UAPI_RTM_NEWTUNNEL 0x78
#define UAPI_RTM_DELTUNNEL 0x79
#define UAPI_RTM_GETTUNNEL 0x7a
#define UAPI_RTM_NEWMULTICAST 0x38
#define UAPI_RTM_DELMULTICAST 0x39
#define UAPI_RTM_NEWANYCAST 0x3c
#define UAPI_RTM_DELANYCAST 0x3d
extern const struct weir_constants weir_diag_messages;
#define UAPI_TCPDIAG_GETSOCK 0x12
#define UAPI_DCCPDIAG_GETSOCK 0x13
#define UAPI_SOCK_DIAG_BY_FAMILY 0x14
#define UAPI_SOCK_DESTROY 0x15
extern const struct weir_constants weir_selinux_messages;
#define UAPI_SELNL_MSG_SETENFORCE 0x10
#define UAPI_SELNL_MSG_POLICYLOAD 0x11
extern const struct weir_constants weir_crypto_messages;
#define UAPI_CRYPTO_MSG_NEWALG 0x10
#define UAPI_CRYPTO_MSG_DELALG 0x11
#define UAPI_CRYPTO_MSG_UPDATEALG 0x12
#define UAPI_CRYPTO_MSG_GETALG 0x13
#define UAPI_CRYPTO_MSG_DELRNG 0x14
#define UAPI_CRYPTO_MSG_GETSTAT 0x15
extern const struct weir_constants weir_crypto_attributes;
#define UAPI_CRYPTOCFGA_UNSPEC 0x0
#define UAPI_CRYPTOCFGA_PRIORITY_VAL 0x1
#define UAPI_CRYPTOCFGA_REPORT_LARVAL 0x2
#define UAPI_CRYPTOCFGA_REPORT_HASH 0x3
#define UAPI_CRYPTOCFGA_REPORT_BLKCIPHER 0x4
#define UAPI_CRYPTOCFGA_REPORT_AEAD 0x5
#define UAPI_CRYPTOCFGA_REPORT_COMPRESS 0x6
#define UAPI_CRYPTOCFGA_REPORT_RNG 0x7
#define UAPI_CRYPTOCFGA_REPORT_CIPHER 0x8
#define UAPI_CRYPTOCFGA_REPORT_AKCIPHER 0x9
#define UAPI_CRYPTOCFGA_REPORT_KPP 0xa
#define UAPI_CRYPTOCFGA_REPORT_ACOMP 0xb
extern const struct weir_constants weir_audit_messages;
extern const struct weir_constants weir_generic_families;
extern const struct weir_constants weir_controller_commands;
extern const struct weir_constants weir_controller_attributes;
#define UAPI_CTRL_ATTR_UNSPEC 0x0
#define UAPI_CTRL_ATTR_FAMILY_ID 0x1
#define UAPI_CTRL_ATTR_FAMILY_NAME 0x2
#define UAPI_CTRL_ATTR_VERSION 0x3
#define UAPI_CTRL_ATTR_HDRSIZE 0x4
#define UAPI_CTRL_ATTR_MAXATTR 0x5
#define UAPI_CTRL_ATTR_OPS 0x6
#define UAPI_CTRL_ATTR_MCAST_GROUPS 0x7
#define UAPI_CTRL_ATTR_POLICY 0x8
#define UAPI_CTRL_ATTR_OP 0xa
#define UAPI_CTRL_ATTR_OP_POLICY 0x9
extern const struct weir_constants weir_controller_operation_attributes;
#define UAPI_CTRL_ATTR_OP_UNSPEC 0x0
#define UAPI_CTRL_ATTR_OP_ID 0x1
#define UAPI_CTRL_ATTR_OP_FLAGS 0x2
extern const struct weir_constants weir_controller_operation_flags;
extern const struct weir_constants weir_controller_group_attributes;
#define UAPI_CTRL_ATTR_MCAST_GRP_UNSPEC 0x0
#define UAPI_CTRL_ATTR_MCAST_GRP_NAME 0x1
#define UAPI_CTRL_ATTR_MCAST_GRP_ID 0x2
extern const struct weir_constants weir_xfrm_messages;
extern const struct weir_constants weir_netfilter_messages;
extern const struct weir_constants weir_netfilter_versions;
extern const struct weir_constants weir_netfilter_subsystems;
#define UAPI_NFNL_SUBSYS_NONE 0x0
#define UAPI_NFNL_SUBSYS_CTNETLINK 0x1
#define UAPI_NFNL_SUBSYS_CTNETLINK_EXP 0x2
#define UAPI_NFNL_SUBSYS_QUEUE 0x3
#define UAPI_NFNL_SUBSYS_ULOG 0x4
#define UAPI_NFNL_SUBSYS_OSF 0x5
#define UAPI_NFNL_SUBSYS_IPSET 0x6
#define UAPI_NFNL_SUBSYS_ACCT 0x7
#define UAPI_NFNL_SUBSYS_CTNETLINK_TIMEOUT 0x8
#define UAPI_NFNL_SUBSYS_CTHELPER 0x9
#define UAPI_NFNL_SUBSYS_NFTABLES 0xa
#define UAPI_NFNL_SUBSYS_NFT_COMPAT 0xb
#define UAPI_NFNL_SUBSYS_HOOK 0xc
extern const struct weir_constants weir_conntrack_messages;
extern const struct weir_constants weir_expectation_messages;
extern const struct weir_constants weir_queue_messages;
extern const struct weir_constants weir_ulog_messages;
extern const struct weir_constants weir_ipset_messages;
extern const struct weir_constants weir_fingerprint_messages;
extern const struct weir_constants weir_hook_messages;
extern const struct weir_constants weir_accounting_messages;
extern const struct weir_constants weir_timeout_messages;
extern const struct weir_constants weir_helper_messages;
extern const struct weir_constants weir_nftables_messages;
extern const struct weir_constants weir_nft_compat_messages;
