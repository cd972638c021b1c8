/* The system's types that are commonly kept in an ivar, for a target whose C library is not installed. */
#pragma once
#include <objc/NSObject.h>
#include <stdint.h>

#if defined __APPLE__ && __has_include(<dispatch/queue.h>) && __has_include(<sys/_types.h>)
#include <dispatch/dispatch.h>
#include <os/lock.h>
#include <pthread.h>
#else
#define OS_OBJECT_USE_OBJC 1
#define OS_OBJECT_HAVE_OBJC_SUPPORT 1
typedef NSObject *dispatch_queue_t, *dispatch_group_t, *dispatch_semaphore_t, *dispatch_source_t, *dispatch_data_t,
    *dispatch_io_t, *dispatch_object_t;
typedef void (^dispatch_block_t)(void);
typedef intptr_t dispatch_once_t;
typedef uint64_t dispatch_time_t;
typedef struct os_unfair_lock_s { uint32_t state; } os_unfair_lock, *os_unfair_lock_t;
#endif
typedef int32_t OSSpinLock;

#if defined __APPLE__ && !__has_include(<sys/_types.h>) && __SIZEOF_POINTER__ == 8
typedef long ssize_t, time_t;
typedef int64_t off_t;
typedef int32_t pid_t;
typedef uint32_t socklen_t, mach_port_t, uint;
typedef unsigned short ushort;
typedef struct __sFILE FILE;
typedef struct _opaque_pthread_t *pthread_t;
typedef unsigned long pthread_key_t;
typedef struct { long signature; char state[56]; } pthread_mutex_t;
typedef struct { long signature; char state[40]; } pthread_cond_t;
typedef struct { long signature; char state[192]; } pthread_rwlock_t;
#endif
