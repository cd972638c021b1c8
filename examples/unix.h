/* What jna-platform and LWJGL bind on Linux and macOS. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach/mach.h>
#include <net/if.h>
#include <sys/mount.h>
#include <sys/sysctl.h>
#else
#include <sys/epoll.h>
#include <sys/sysinfo.h>
#endif
