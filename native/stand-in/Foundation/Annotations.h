/* The macros that Objective-C headers are written with. Only enums and versions bear on a layout. */
#pragma once

#define TRUESIZE_THIRD(first, second, third, ...) third
#define TRUESIZE_NAMED_ENUM(type, name) enum name : type name; enum name : type
#define TRUESIZE_UNNAMED_ENUM(type) enum : type
#define NS_ENUM(...) TRUESIZE_THIRD(__VA_ARGS__, TRUESIZE_NAMED_ENUM, TRUESIZE_UNNAMED_ENUM, )(__VA_ARGS__)
#define NS_CLOSED_ENUM NS_ENUM
#define CF_ENUM NS_ENUM
#define NS_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)
#ifdef __cplusplus
#define NS_OPTIONS(type, name) type name; enum : type
#define FOUNDATION_EXPORT extern "C"
#else
#define NS_OPTIONS NS_ENUM
#define FOUNDATION_EXPORT extern
#endif
#define CF_OPTIONS NS_OPTIONS
#define FOUNDATION_EXTERN FOUNDATION_EXPORT
#define UIKIT_EXTERN FOUNDATION_EXPORT
#define APPKIT_EXTERN FOUNDATION_EXPORT
#define NS_INLINE static inline
#define NS_ROOT_CLASS __attribute__((objc_root_class))

#ifndef TARGET_OS_MAC
#define TARGET_OS_MAC 1
#define TARGET_OS_SIMULATOR 0
#define TARGET_OS_MACCATALYST 0
#define TARGET_OS_TV 0
#if defined __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__
#define TARGET_OS_IPHONE 1
#define TARGET_OS_IOS 1
#elif defined __ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__
#define TARGET_OS_IPHONE 1
#define TARGET_OS_WATCH 1
#else
#define TARGET_OS_OSX 1
#endif
#endif

/* Ivars are often declared under tests of these. The stand-in poses as version 26 of each SDK. */
#if defined __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ && !defined __IPHONE_OS_VERSION_MAX_ALLOWED
#define __IPHONE_OS_VERSION_MIN_REQUIRED __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__
#define __IPHONE_OS_VERSION_MAX_ALLOWED 260000
#elif defined __ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__ && !defined __WATCH_OS_VERSION_MAX_ALLOWED
#define __WATCH_OS_VERSION_MIN_REQUIRED __ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__
#define __WATCH_OS_VERSION_MAX_ALLOWED 260000
#elif defined __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ && !defined __MAC_OS_X_VERSION_MAX_ALLOWED
#define __MAC_OS_X_VERSION_MIN_REQUIRED __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__
#define __MAC_OS_X_VERSION_MAX_ALLOWED 260000
#endif
#ifndef __IPHONE_8_0
#define __IPHONE_8_0 80000
#define __IPHONE_9_0 90000
#define __IPHONE_10_0 100000
#define __IPHONE_11_0 110000
#define __IPHONE_12_0 120000
#define __IPHONE_13_0 130000
#define __IPHONE_14_0 140000
#define __IPHONE_15_0 150000
#define __IPHONE_16_0 160000
#define __IPHONE_17_0 170000
#define __IPHONE_18_0 180000
#define __IPHONE_26_0 260000
#define __MAC_11_0 110000
#define __MAC_12_0 120000
#define __MAC_13_0 130000
#define __MAC_14_0 140000
#define __MAC_15_0 150000
#define __MAC_26_0 260000
#endif

#ifndef API_AVAILABLE
#define API_AVAILABLE(...)
#define API_UNAVAILABLE(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#endif
#ifndef DEPRECATED_ATTRIBUTE
#define DEPRECATED_ATTRIBUTE
#define DEPRECATED_MSG_ATTRIBUTE(...)
#define UNAVAILABLE_ATTRIBUTE
#endif
#ifndef NS_DESIGNATED_INITIALIZER
#define NS_DESIGNATED_INITIALIZER
#endif
#ifndef __unused
#define __unused
#endif
#ifndef __deprecated
#define __deprecated
#define __deprecated_msg(...)
#endif

#define CF_RETURNS_NOT_RETAINED
#define CF_RETURNS_RETAINED
#define IBInspectable
#define IB_DESIGNABLE
#define NS_ASSUME_NONNULL_BEGIN
#define NS_ASSUME_NONNULL_END
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_MAC(...)
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)
#define NS_FORMAT_FUNCTION(...)
#define NS_HEADER_AUDIT_BEGIN(...)
#define NS_HEADER_AUDIT_END(...)
#define NS_NOESCAPE
#define NS_NONATOMIC_IOSONLY nonatomic
#define NS_REFINED_FOR_SWIFT
#define NS_REQUIRES_NIL_TERMINATION
#define NS_REQUIRES_SUPER
#define NS_RETURNS_INNER_POINTER
#define NS_RETURNS_RETAINED
#define NS_STRING_ENUM
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_UNAVAILABLE
#define UI_APPEARANCE_SELECTOR
