/* Generated from bpf.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_bpf_commands;
#define UAPI_BPF_MAP_CREATE 0x0
#define UAPI_BPF_MAP_LOOKUP_ELEM 0x1
#define UAPI_BPF_MAP_UPDATE_ELEM 0x2
#define UAPI_BPF_MAP_DELETE_ELEM 0x3
#define UAPI_BPF_MAP_GET_NEXT_KEY 0x4
#define UAPI_BPF_MAP_GET_NEXT_ID 0xc
#define UAPI_BPF_MAP_GET_FD_BY_ID 0xe
#define UAPI_BPF_MAP_LOOKUP_AND_DELETE_ELEM 0x15
#define UAPI_BPF_MAP_FREEZE 0x16
#define UAPI_BPF_MAP_LOOKUP_BATCH 0x18
#define UAPI_BPF_MAP_LOOKUP_AND_DELETE_BATCH 0x19
#define UAPI_BPF_MAP_UPDATE_BATCH 0x1a
#define UAPI_BPF_MAP_DELETE_BATCH 0x1b
#define UAPI_BPF_OBJ_PIN 0x6
#define UAPI_BPF_OBJ_GET 0x7
#define UAPI_BPF_OBJ_GET_INFO_BY_FD 0xf
#define UAPI_BPF_PROG_LOAD 0x5
#define UAPI_BPF_PROG_ATTACH 0x8
#define UAPI_BPF_PROG_DETACH 0x9
#define UAPI_BPF_PROG_TEST_RUN 0xa
#define UAPI_BPF_PROG_GET_NEXT_ID 0xb
#define UAPI_BPF_PROG_GET_FD_BY_ID 0xd
#define UAPI_BPF_PROG_QUERY 0x10
#define UAPI_BPF_PROG_BIND_MAP 0x23
#define UAPI_BPF_RAW_TRACEPOINT_OPEN 0x11
#define UAPI_BPF_BTF_LOAD 0x12
#define UAPI_BPF_BTF_GET_FD_BY_ID 0x13
#define UAPI_BPF_BTF_GET_NEXT_ID 0x17
#define UAPI_BPF_TASK_FD_QUERY 0x14
#define UAPI_BPF_LINK_CREATE 0x1c
#define UAPI_BPF_LINK_UPDATE 0x1d
#define UAPI_BPF_LINK_GET_FD_BY_ID 0x1e
#define UAPI_BPF_LINK_GET_NEXT_ID 0x1f
#define UAPI_BPF_LINK_DETACH 0x22
#define UAPI_BPF_ENABLE_STATS 0x20
#define UAPI_BPF_ITER_CREATE 0x21
#define UAPI_BPF_TOKEN_CREATE 0x24
#define UAPI_BPF_PROG_STREAM_READ_BY_FD 0x25
#define UAPI_BPF_PROG_ASSOC_STRUCT_OPS 0x26
extern const struct weir_constants weir_bpf_map_types;
extern const struct weir_constants weir_bpf_map_flags;
#define UAPI_BPF_F_NO_PREALLOC 0x1
#define UAPI_BPF_F_NO_COMMON_LRU 0x2
#define UAPI_BPF_F_NUMA_NODE 0x4
#define UAPI_BPF_F_RDONLY 0x8
#define UAPI_BPF_F_WRONLY 0x10
#define UAPI_BPF_F_STACK_BUILD_ID 0x20
#define UAPI_BPF_F_ZERO_SEED 0x40
#define UAPI_BPF_F_RDONLY_PROG 0x80
#define UAPI_BPF_F_WRONLY_PROG 0x100
#define UAPI_BPF_F_CLONE 0x200
#define UAPI_BPF_F_MMAPABLE 0x400
#define UAPI_BPF_F_PRESERVE_ELEMS 0x800
#define UAPI_BPF_F_INNER_MAP 0x1000
#define UAPI_BPF_F_LINK 0x2000
#define UAPI_BPF_F_PATH_FD 0x4000
#define UAPI_BPF_F_VTYPE_BTF_OBJ_FD 0x8000
#define UAPI_BPF_F_TOKEN_FD 0x10000
#define UAPI_BPF_F_SEGV_ON_FAULT 0x20000
#define UAPI_BPF_F_NO_USER_CONV 0x40000
extern const struct weir_constants weir_bpf_file_flags;
extern const struct weir_constants weir_bpf_update_flags;
extern const struct weir_constants weir_bpf_lookup_flags;
extern const struct weir_constants weir_bpf_program_types;
extern const struct weir_constants weir_bpf_program_flags;
extern const struct weir_constants weir_bpf_attach_types;
#define UAPI_BPF_CGROUP_INET_INGRESS 0x0
#define UAPI_BPF_CGROUP_INET_EGRESS 0x1
#define UAPI_BPF_CGROUP_INET_SOCK_CREATE 0x2
#define UAPI_BPF_CGROUP_SOCK_OPS 0x3
#define UAPI_BPF_CGROUP_DEVICE 0x6
#define UAPI_BPF_CGROUP_INET4_BIND 0x8
#define UAPI_BPF_CGROUP_INET6_BIND 0x9
#define UAPI_BPF_CGROUP_INET4_CONNECT 0xa
#define UAPI_BPF_CGROUP_INET6_CONNECT 0xb
#define UAPI_BPF_CGROUP_INET4_POST_BIND 0xc
#define UAPI_BPF_CGROUP_INET6_POST_BIND 0xd
#define UAPI_BPF_CGROUP_UDP4_SENDMSG 0xe
#define UAPI_BPF_CGROUP_UDP6_SENDMSG 0xf
#define UAPI_BPF_CGROUP_SYSCTL 0x12
#define UAPI_BPF_CGROUP_UDP4_RECVMSG 0x13
#define UAPI_BPF_CGROUP_UDP6_RECVMSG 0x14
#define UAPI_BPF_CGROUP_GETSOCKOPT 0x15
#define UAPI_BPF_CGROUP_SETSOCKOPT 0x16
#define UAPI_BPF_CGROUP_INET4_GETPEERNAME 0x1d
#define UAPI_BPF_CGROUP_INET6_GETPEERNAME 0x1e
#define UAPI_BPF_CGROUP_INET4_GETSOCKNAME 0x1f
#define UAPI_BPF_CGROUP_INET6_GETSOCKNAME 0x20
#define UAPI_BPF_CGROUP_INET_SOCK_RELEASE 0x22
#define UAPI_BPF_CGROUP_UNIX_CONNECT 0x31
#define UAPI_BPF_CGROUP_UNIX_SENDMSG 0x32
#define UAPI_BPF_CGROUP_UNIX_RECVMSG 0x33
#define UAPI_BPF_CGROUP_UNIX_GETPEERNAME 0x34
#define UAPI_BPF_CGROUP_UNIX_GETSOCKNAME 0x35
#define UAPI_BPF_SK_SKB_STREAM_PARSER 0x4
#define UAPI_BPF_SK_SKB_STREAM_VERDICT 0x5
#define UAPI_BPF_SK_MSG_VERDICT 0x7
#define UAPI_BPF_SK_LOOKUP 0x24
#define UAPI_BPF_SK_SKB_VERDICT 0x26
#define UAPI_BPF_SK_REUSEPORT_SELECT 0x27
#define UAPI_BPF_SK_REUSEPORT_SELECT_OR_MIGRATE 0x28
#define UAPI_BPF_LIRC_MODE2 0x10
#define UAPI_BPF_FLOW_DISSECTOR 0x11
#define UAPI_BPF_TRACE_RAW_TP 0x17
#define UAPI_BPF_TRACE_FENTRY 0x18
#define UAPI_BPF_TRACE_FEXIT 0x19
#define UAPI_BPF_TRACE_ITER 0x1c
#define UAPI_BPF_TRACE_KPROBE_MULTI 0x2a
#define UAPI_BPF_TRACE_UPROBE_MULTI 0x30
#define UAPI_BPF_TRACE_KPROBE_SESSION 0x38
#define UAPI_BPF_MODIFY_RETURN 0x1a
#define UAPI_BPF_LSM_MAC 0x1b
#define UAPI_BPF_LSM_CGROUP 0x2b
#define UAPI_BPF_XDP_DEVMAP 0x21
#define UAPI_BPF_XDP_CPUMAP 0x23
#define UAPI_BPF_XDP 0x25
#define UAPI_BPF_PERF_EVENT 0x29
#define UAPI_BPF_STRUCT_OPS 0x2c
#define UAPI_BPF_NETFILTER 0x2d
#define UAPI_BPF_TCX_INGRESS 0x2e
#define UAPI_BPF_TCX_EGRESS 0x2f
#define UAPI_BPF_NETKIT_PRIMARY 0x36
#define UAPI_BPF_NETKIT_PEER 0x37
#define UAPI_BPF_TRACE_UPROBE_SESSION 0x39
#define UAPI_BPF_TRACE_FSESSION 0x3a
#define UAPI_BPF_TRACE_FENTRY_MULTI 0x3b
#define UAPI_BPF_TRACE_FEXIT_MULTI 0x3c
#define UAPI_BPF_TRACE_FSESSION_MULTI 0x3d
extern const struct weir_constants weir_bpf_attach_flags;
#define UAPI_BPF_F_ALLOW_OVERRIDE 0x1
#define UAPI_BPF_F_ALLOW_MULTI 0x2
#define UAPI_BPF_F_REPLACE 0x4
#define UAPI_BPF_F_BEFORE 0x8
#define UAPI_BPF_F_AFTER 0x10
#define UAPI_BPF_F_ID 0x20
#define UAPI_BPF_F_PREORDER 0x40
#define UAPI_BPF_F_LINK 0x2000
extern const struct weir_constants weir_bpf_query_flags;
extern const struct weir_constants weir_bpf_test_flags;
extern const struct weir_constants weir_bpf_fd_types;
extern const struct weir_constants weir_bpf_statistics;
extern const struct weir_constants weir_bpf_kprobe_flags;
extern const struct weir_constants weir_bpf_uprobe_flags;
extern const struct weir_constants weir_bpf_netfilter_flags;
extern const struct weir_constants weir_ebpf_registers;
extern const struct weir_constants weir_ebpf_classes;
#define UAPI_BPF_LD 0x0
#define UAPI_BPF_LDX 0x1
#define UAPI_BPF_ST 0x2
#define UAPI_BPF_STX 0x3
#define UAPI_BPF_ALU 0x4
#define UAPI_BPF_JMP 0x5
#define UAPI_BPF_JMP32 0x6
#define UAPI_BPF_ALU64 0x7
extern const struct weir_constants weir_ebpf_sizes;
extern const struct weir_constants weir_ebpf_modes;
extern const struct weir_constants weir_ebpf_sources;
extern const struct weir_constants weir_ebpf_operations;
extern const struct weir_constants weir_ebpf_jumps;
