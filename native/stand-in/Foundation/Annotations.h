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
#define CF_EXPORT FOUNDATION_EXPORT
#define CG_EXTERN FOUNDATION_EXPORT
#define OBJC_EXPORT FOUNDATION_EXPORT
#define OBJC_EXTERN FOUNDATION_EXPORT
#define FOUNDATION_IMPORT FOUNDATION_EXPORT
#define NS_INLINE static inline
#define CF_INLINE NS_INLINE
#define CG_INLINE NS_INLINE
#define FOUNDATION_STATIC_INLINE NS_INLINE
#define UIKIT_STATIC_INLINE NS_INLINE
#define NS_ROOT_CLASS __attribute__((objc_root_class))

#include <TargetConditionals.h>

#include "Versions.h"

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
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_MAC(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED_IOS(...)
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
