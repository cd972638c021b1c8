/* What Apple's systems and processors are told apart by. A target that is not Apple's poses as a Mac. */
#pragma once

#ifndef TARGET_OS_MAC
#define TARGET_OS_MAC 1
#ifdef __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__
#define TARGET_OS_IOS 1
#else
#define TARGET_OS_IOS 0
#endif
#ifdef __ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__
#define TARGET_OS_WATCH 1
#else
#define TARGET_OS_WATCH 0
#endif
#define TARGET_OS_IPHONE (TARGET_OS_IOS || TARGET_OS_WATCH)
#define TARGET_OS_OSX (!TARGET_OS_IPHONE)
#define TARGET_OS_EMBEDDED TARGET_OS_IPHONE
#define TARGET_OS_NANO TARGET_OS_WATCH
#define TARGET_OS_DRIVERKIT 0
#define TARGET_OS_LINUX 0
#define TARGET_OS_MACCATALYST 0
#define TARGET_OS_SIMULATOR 0
#define TARGET_OS_TV 0
#define TARGET_OS_UIKITFORMAC 0
#define TARGET_OS_UNIX 0
#define TARGET_OS_VISION 0
#define TARGET_OS_WIN32 0
#define TARGET_OS_WINDOWS 0
#define TARGET_OS_XR 0
#define TARGET_IPHONE_SIMULATOR 0
#endif

#ifndef TARGET_RT_64_BIT
#define TARGET_RT_64_BIT (__SIZEOF_POINTER__ == 8)
#define TARGET_RT_LITTLE_ENDIAN 1
#define TARGET_RT_BIG_ENDIAN 0
#define TARGET_RT_MAC_MACHO 1
#ifdef __aarch64__
#define TARGET_CPU_ARM64 1
#else
#define TARGET_CPU_ARM64 0
#endif
#ifdef __arm__
#define TARGET_CPU_ARM 1
#else
#define TARGET_CPU_ARM 0
#endif
#ifdef __x86_64__
#define TARGET_CPU_X86_64 1
#else
#define TARGET_CPU_X86_64 0
#endif
#ifdef __i386__
#define TARGET_CPU_X86 1
#else
#define TARGET_CPU_X86 0
#endif
#define TARGET_CPU_PPC 0
#define TARGET_CPU_PPC64 0
#endif
