/* Generated from isolation.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_kvm_abilities;
extern const struct weir_constants weir_kvm_memory_flags;
extern const struct weir_constants weir_kvm_cpuid_flags;
extern const struct weir_constants weir_tee_parameter_types;
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_NONE 0x0
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_VALUE_INPUT 0x1
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_VALUE_OUTPUT 0x2
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_VALUE_INOUT 0x3
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_MEMREF_INPUT 0x5
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_MEMREF_OUTPUT 0x6
#define UAPI_TEE_IOCTL_PARAM_ATTR_TYPE_MEMREF_INOUT 0x7
extern const struct weir_constants weir_tee_origins;
extern const struct weir_constants weir_tee_logins;
#define UAPI_TEE_IOCTL_LOGIN_PUBLIC 0x0
#define UAPI_TEE_IOCTL_LOGIN_USER 0x1
#define UAPI_TEE_IOCTL_LOGIN_GROUP 0x2
#define UAPI_TEE_IOCTL_LOGIN_APPLICATION 0x4
#define UAPI_TEE_IOCTL_LOGIN_USER_APPLICATION 0x5
#define UAPI_TEE_IOCTL_LOGIN_GROUP_APPLICATION 0x6
#define UAPI_TEE_IOCTL_LOGIN_REE_KERNEL 0x80000000
extern const struct weir_constants weir_tee_memory_flags;
extern const struct weir_constants weir_tee_kinds;
#define UAPI_TEE_IMPL_ID_OPTEE 0x1
#define UAPI_TEE_IMPL_ID_AMDTEE 0x2
#define UAPI_TEE_IMPL_ID_TSTEE 0x3
extern const struct weir_constants weir_tee_abilities;
extern const struct weir_constants weir_optee_abilities;
