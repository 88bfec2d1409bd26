/* Generated from video.constants by scripts/generate_constants.py. */
#pragma once

#include "syscall/constants.h"

extern const struct weir_constants weir_video_buffer_types;
#define UAPI_V4L2_BUF_TYPE_VIDEO_CAPTURE 0x1
#define UAPI_V4L2_BUF_TYPE_VIDEO_OUTPUT 0x2
#define UAPI_V4L2_BUF_TYPE_VIDEO_OVERLAY 0x3
#define UAPI_V4L2_BUF_TYPE_VBI_CAPTURE 0x4
#define UAPI_V4L2_BUF_TYPE_VBI_OUTPUT 0x5
#define UAPI_V4L2_BUF_TYPE_SLICED_VBI_CAPTURE 0x6
#define UAPI_V4L2_BUF_TYPE_SLICED_VBI_OUTPUT 0x7
#define UAPI_V4L2_BUF_TYPE_VIDEO_OUTPUT_OVERLAY 0x8
#define UAPI_V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE 0x9
#define UAPI_V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE 0xa
#define UAPI_V4L2_BUF_TYPE_SDR_CAPTURE 0xb
#define UAPI_V4L2_BUF_TYPE_SDR_OUTPUT 0xc
#define UAPI_V4L2_BUF_TYPE_META_CAPTURE 0xd
#define UAPI_V4L2_BUF_TYPE_META_OUTPUT 0xe
extern const struct weir_constants weir_video_memories;
#define UAPI_V4L2_MEMORY_MMAP 0x1
#define UAPI_V4L2_MEMORY_USERPTR 0x2
#define UAPI_V4L2_MEMORY_OVERLAY 0x3
#define UAPI_V4L2_MEMORY_DMABUF 0x4
extern const struct weir_constants weir_video_buffer_flags;
extern const struct weir_constants weir_video_timestamps;
extern const struct weir_constants weir_video_timestamp_sources;
extern const struct weir_constants weir_video_pixel_formats;
extern const struct weir_constants weir_video_radio_formats;
extern const struct weir_constants weir_video_metadata_formats;
extern const struct weir_constants weir_video_fields;
extern const struct weir_constants weir_video_colour_spaces;
extern const struct weir_constants weir_video_vbi_flags;
extern const struct weir_constants weir_video_services;
extern const struct weir_constants weir_video_stream_abilities;
extern const struct weir_constants weir_video_stream_modes;
extern const struct weir_constants weir_video_abilities;
extern const struct weir_constants weir_video_format_flags;
extern const struct weir_constants weir_video_size_types;
#define UAPI_V4L2_FRMSIZE_TYPE_DISCRETE 0x1
#define UAPI_V4L2_FRMSIZE_TYPE_CONTINUOUS 0x2
#define UAPI_V4L2_FRMSIZE_TYPE_STEPWISE 0x3
extern const struct weir_constants weir_video_interval_types;
#define UAPI_V4L2_FRMIVAL_TYPE_DISCRETE 0x1
#define UAPI_V4L2_FRMIVAL_TYPE_CONTINUOUS 0x2
#define UAPI_V4L2_FRMIVAL_TYPE_STEPWISE 0x3
extern const struct weir_constants weir_video_controls;
extern const struct weir_constants weir_video_control_classes;
extern const struct weir_constants weir_video_control_types;
extern const struct weir_constants weir_video_control_flags;
extern const struct weir_constants weir_video_query_flags;
extern const struct weir_constants weir_video_input_types;
extern const struct weir_constants weir_video_tuner_types;
extern const struct weir_constants weir_video_tuner_abilities;
extern const struct weir_constants weir_video_tuner_channels;
extern const struct weir_constants weir_video_tuner_modes;
