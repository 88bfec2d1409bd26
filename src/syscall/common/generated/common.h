/* Generated from common.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_errnos;
#define UAPI_EPERM 0x1
#define UAPI_ENOENT 0x2
#define UAPI_ESRCH 0x3
#define UAPI_EINTR 0x4
#define UAPI_EIO 0x5
#define UAPI_ENXIO 0x6
#define UAPI_E2BIG 0x7
#define UAPI_ENOEXEC 0x8
#define UAPI_EBADF 0x9
#define UAPI_ECHILD 0xa
#define UAPI_EAGAIN 0xb
#define UAPI_ENOMEM 0xc
#define UAPI_EACCES 0xd
#define UAPI_EFAULT 0xe
#define UAPI_ENOTBLK 0xf
#define UAPI_EBUSY 0x10
#define UAPI_EEXIST 0x11
#define UAPI_EXDEV 0x12
#define UAPI_ENODEV 0x13
#define UAPI_ENOTDIR 0x14
#define UAPI_EISDIR 0x15
#define UAPI_EINVAL 0x16
#define UAPI_ENFILE 0x17
#define UAPI_EMFILE 0x18
#define UAPI_ENOTTY 0x19
#define UAPI_ETXTBSY 0x1a
#define UAPI_EFBIG 0x1b
#define UAPI_ENOSPC 0x1c
#define UAPI_ESPIPE 0x1d
#define UAPI_EROFS 0x1e
#define UAPI_EMLINK 0x1f
#define UAPI_EPIPE 0x20
#define UAPI_EDOM 0x21
#define UAPI_ERANGE 0x22
#define UAPI_EDEADLK 0x23
#define UAPI_ENAMETOOLONG 0x24
#define UAPI_ENOLCK 0x25
#define UAPI_ENOSYS 0x26
#define UAPI_ENOTEMPTY 0x27
#define UAPI_ELOOP 0x28
#define UAPI_ENOMSG 0x2a
#define UAPI_EIDRM 0x2b
#define UAPI_ECHRNG 0x2c
#define UAPI_EL2NSYNC 0x2d
#define UAPI_EL3HLT 0x2e
#define UAPI_EL3RST 0x2f
#define UAPI_ELNRNG 0x30
#define UAPI_EUNATCH 0x31
#define UAPI_ENOCSI 0x32
#define UAPI_EL2HLT 0x33
#define UAPI_EBADE 0x34
#define UAPI_EBADR 0x35
#define UAPI_EXFULL 0x36
#define UAPI_ENOANO 0x37
#define UAPI_EBADRQC 0x38
#define UAPI_EBADSLT 0x39
#define UAPI_EBFONT 0x3b
#define UAPI_ENOSTR 0x3c
#define UAPI_ENODATA 0x3d
#define UAPI_ETIME 0x3e
#define UAPI_ENOSR 0x3f
#define UAPI_ENONET 0x40
#define UAPI_ENOPKG 0x41
#define UAPI_EREMOTE 0x42
#define UAPI_ENOLINK 0x43
#define UAPI_EADV 0x44
#define UAPI_ESRMNT 0x45
#define UAPI_ECOMM 0x46
#define UAPI_EPROTO 0x47
#define UAPI_EMULTIHOP 0x48
#define UAPI_EDOTDOT 0x49
#define UAPI_EBADMSG 0x4a
#define UAPI_EOVERFLOW 0x4b
#define UAPI_ENOTUNIQ 0x4c
#define UAPI_EBADFD 0x4d
#define UAPI_EREMCHG 0x4e
#define UAPI_ELIBACC 0x4f
#define UAPI_ELIBBAD 0x50
#define UAPI_ELIBSCN 0x51
#define UAPI_ELIBMAX 0x52
#define UAPI_ELIBEXEC 0x53
#define UAPI_EILSEQ 0x54
#define UAPI_ERESTART 0x55
#define UAPI_ESTRPIPE 0x56
#define UAPI_EUSERS 0x57
#define UAPI_ENOTSOCK 0x58
#define UAPI_EDESTADDRREQ 0x59
#define UAPI_EMSGSIZE 0x5a
#define UAPI_EPROTOTYPE 0x5b
#define UAPI_ENOPROTOOPT 0x5c
#define UAPI_EPROTONOSUPPORT 0x5d
#define UAPI_ESOCKTNOSUPPORT 0x5e
#define UAPI_EOPNOTSUPP 0x5f
#define UAPI_EPFNOSUPPORT 0x60
#define UAPI_EAFNOSUPPORT 0x61
#define UAPI_EADDRINUSE 0x62
#define UAPI_EADDRNOTAVAIL 0x63
#define UAPI_ENETDOWN 0x64
#define UAPI_ENETUNREACH 0x65
#define UAPI_ENETRESET 0x66
#define UAPI_ECONNABORTED 0x67
#define UAPI_ECONNRESET 0x68
#define UAPI_ENOBUFS 0x69
#define UAPI_EISCONN 0x6a
#define UAPI_ENOTCONN 0x6b
#define UAPI_ESHUTDOWN 0x6c
#define UAPI_ETOOMANYREFS 0x6d
#define UAPI_ETIMEDOUT 0x6e
#define UAPI_ECONNREFUSED 0x6f
#define UAPI_EHOSTDOWN 0x70
#define UAPI_EHOSTUNREACH 0x71
#define UAPI_EALREADY 0x72
#define UAPI_EINPROGRESS 0x73
#define UAPI_ESTALE 0x74
#define UAPI_EUCLEAN 0x75
#define UAPI_ENOTNAM 0x76
#define UAPI_ENAVAIL 0x77
#define UAPI_EISNAM 0x78
#define UAPI_EREMOTEIO 0x79
#define UAPI_EDQUOT 0x7a
#define UAPI_ENOMEDIUM 0x7b
#define UAPI_EMEDIUMTYPE 0x7c
#define UAPI_ECANCELED 0x7d
#define UAPI_ENOKEY 0x7e
#define UAPI_EKEYEXPIRED 0x7f
#define UAPI_EKEYREVOKED 0x80
#define UAPI_EKEYREJECTED 0x81
#define UAPI_EOWNERDEAD 0x82
#define UAPI_ENOTRECOVERABLE 0x83
#define UAPI_ERFKILL 0x84
#define UAPI_EHWPOISON 0x85
#define UAPI_ERESTARTSYS 0x200
#define UAPI_ERESTARTNOINTR 0x201
#define UAPI_ERESTARTNOHAND 0x202
#define UAPI_ENOIOCTLCMD 0x203
#define UAPI_ERESTART_RESTARTBLOCK 0x204
#define UAPI_EPROBE_DEFER 0x205
#define UAPI_EOPENSTALE 0x206
#define UAPI_EBADHANDLE 0x209
#define UAPI_ENOTSYNC 0x20a
#define UAPI_EBADCOOKIE 0x20b
#define UAPI_ENOTSUPP 0x20c
#define UAPI_ETOOSMALL 0x20d
#define UAPI_ESERVERFAULT 0x20e
#define UAPI_EBADTYPE 0x20f
#define UAPI_EJUKEBOX 0x210
#define UAPI_EIOCBQUEUED 0x211
#define UAPI_ERECALLCONFLICT 0x212
extern const struct weir_constants weir_signals;
extern const struct weir_constants weir_signal_codes;
extern const struct weir_constants weir_sigill_codes;
extern const struct weir_constants weir_sigfpe_codes;
extern const struct weir_constants weir_sigsegv_codes;
extern const struct weir_constants weir_sigbus_codes;
extern const struct weir_constants weir_sigtrap_codes;
extern const struct weir_constants weir_sigchld_codes;
extern const struct weir_constants weir_sigio_codes;
extern const struct weir_constants weir_sigsys_codes;
extern const struct weir_constants weir_sigevent_kinds;
extern const struct weir_constants weir_audit_arches;
#define UAPI_AUDIT_ARCH_AARCH64 0xc00000b7
#define UAPI_AUDIT_ARCH_ALPHA 0xc0009026
#define UAPI_AUDIT_ARCH_ARCOMPACT 0x4000005d
#define UAPI_AUDIT_ARCH_ARCOMPACTBE 0x5d
#define UAPI_AUDIT_ARCH_ARCV2 0x400000c3
#define UAPI_AUDIT_ARCH_ARCV2BE 0xc3
#define UAPI_AUDIT_ARCH_ARM 0x40000028
#define UAPI_AUDIT_ARCH_ARMEB 0x28
#define UAPI_AUDIT_ARCH_C6X 0x4000008c
#define UAPI_AUDIT_ARCH_C6XBE 0x8c
#define UAPI_AUDIT_ARCH_CRIS 0x4000004c
#define UAPI_AUDIT_ARCH_CSKY 0x400000fc
#define UAPI_AUDIT_ARCH_FRV 0x5441
#define UAPI_AUDIT_ARCH_H8300 0x2e
#define UAPI_AUDIT_ARCH_HEXAGON 0xa4
#define UAPI_AUDIT_ARCH_I386 0x40000003
#define UAPI_AUDIT_ARCH_IA64 0xc0000032
#define UAPI_AUDIT_ARCH_M32R 0x58
#define UAPI_AUDIT_ARCH_M68K 0x4
#define UAPI_AUDIT_ARCH_MICROBLAZE 0xbd
#define UAPI_AUDIT_ARCH_MIPS 0x8
#define UAPI_AUDIT_ARCH_MIPSEL 0x40000008
#define UAPI_AUDIT_ARCH_MIPS64 0x80000008
#define UAPI_AUDIT_ARCH_MIPS64N32 0xa0000008
#define UAPI_AUDIT_ARCH_MIPSEL64 0xc0000008
#define UAPI_AUDIT_ARCH_MIPSEL64N32 0xe0000008
#define UAPI_AUDIT_ARCH_NDS32 0x400000a7
#define UAPI_AUDIT_ARCH_NDS32BE 0xa7
#define UAPI_AUDIT_ARCH_NIOS2 0x40000071
#define UAPI_AUDIT_ARCH_OPENRISC 0x5c
#define UAPI_AUDIT_ARCH_PARISC 0xf
#define UAPI_AUDIT_ARCH_PARISC64 0x8000000f
#define UAPI_AUDIT_ARCH_PPC 0x14
#define UAPI_AUDIT_ARCH_PPC64 0x80000015
#define UAPI_AUDIT_ARCH_PPC64LE 0xc0000015
#define UAPI_AUDIT_ARCH_RISCV32 0x400000f3
#define UAPI_AUDIT_ARCH_RISCV64 0xc00000f3
#define UAPI_AUDIT_ARCH_S390 0x16
#define UAPI_AUDIT_ARCH_S390X 0x80000016
#define UAPI_AUDIT_ARCH_SH 0x2a
#define UAPI_AUDIT_ARCH_SHEL 0x4000002a
#define UAPI_AUDIT_ARCH_SH64 0x8000002a
#define UAPI_AUDIT_ARCH_SHEL64 0xc000002a
#define UAPI_AUDIT_ARCH_SPARC 0x2
#define UAPI_AUDIT_ARCH_SPARC64 0x8000002b
#define UAPI_AUDIT_ARCH_TILEGX 0xc00000bf
#define UAPI_AUDIT_ARCH_TILEGX32 0x400000bf
#define UAPI_AUDIT_ARCH_TILEPRO 0x400000bc
#define UAPI_AUDIT_ARCH_UNICORE 0x4000006e
#define UAPI_AUDIT_ARCH_X86_64 0xc000003e
#define UAPI_AUDIT_ARCH_XTENSA 0x5e
#define UAPI_AUDIT_ARCH_LOONGARCH32 0x40000102
#define UAPI_AUDIT_ARCH_LOONGARCH64 0xc0000102
extern const struct weir_constants weir_file_types;
extern const struct weir_constants weir_file_mode_bits;
extern const struct weir_constants weir_open_access_modes;
extern const struct weir_constants weir_open_flags;
extern const struct weir_constants weir_descriptor_flags;
extern const struct weir_constants weir_at_flags;
