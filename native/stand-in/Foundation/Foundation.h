/* Enough of Foundation for a layout. A class that is missing here is declared when it is met. */
#pragma once
#include <float.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#if __STDC_HOSTED__ && !defined __cplusplus && __has_include(<stdlib.h>)
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

#include <objc/NSObject.h>

#include "Annotations.h"
#include "Geometry.h"
#include "System.h"

typedef double NSTimeInterval, CFTimeInterval, CFAbsoluteTime;
typedef unsigned short unichar;
typedef NSUInteger NSStringEncoding, NSCalendarUnit, NSDataReadingOptions, NSDataWritingOptions, NSDateFormatterStyle,
    NSJSONReadingOptions, NSJSONWritingOptions, NSKeyValueObservingOptions, NSStringCompareOptions,
    NSURLRequestCachePolicy, NSURLRequestNetworkServiceType, NSURLCacheStoragePolicy, NSURLCredentialPersistence,
    NSPropertyListFormat, NSPropertyListReadOptions, NSPropertyListWriteOptions, NSPropertyListMutabilityOptions,
    NSStreamStatus, NSStreamEvent, NSNumberFormatterStyle, NSEnumerationOptions, NSRegularExpressionOptions,
    NSKeyValueChange, NSHTTPCookieAcceptPolicy, NSSearchPathDirectory, NSPointerFunctionsOptions;
typedef NSInteger NSComparisonResult, NSLayoutAttribute, NSLayoutRelation, NSLineBreakMode, NSOperationQueuePriority,
    NSQualityOfService, NSUnderlineStyle, NSURLSessionTaskState, NSURLSessionAuthChallengeDisposition,
    NSURLSessionResponseDisposition, NSWritingDirection, NSStringDrawingOptions;
typedef int32_t CGBlendMode, CGLineCap, CGLineJoin;
typedef long CFIndex;
typedef const void *CFTypeRef;
typedef const struct __CFString *CFStringRef;
typedef const struct __CFArray *CFArrayRef;
typedef const struct __CFDictionary *CFDictionaryRef;
typedef struct __CFDictionary *CFMutableDictionaryRef;
typedef struct __CFRunLoop *CFRunLoopRef;
typedef struct CGColor *CGColorRef;
typedef struct CGContext *CGContextRef;
typedef struct CGImage *CGImageRef;
typedef const struct CGPath *CGPathRef;
typedef struct _NSZone NSZone;

#ifndef __MACTYPES__
typedef unsigned char Boolean, Byte, UInt8;
typedef signed char SInt8;
typedef uint16_t UInt16;
typedef int16_t SInt16;
typedef uint32_t UInt32;
typedef int32_t SInt32, OSStatus;
typedef uint64_t UInt64;
typedef int64_t SInt64;
typedef float Float32;
typedef double Float64;
#endif

typedef struct { CFIndex location, length; } CFRange;
typedef unsigned long CFOptionFlags, CFHashCode, CFTypeID;
typedef uint16_t UniChar, CGGlyph;
typedef uint32_t UTF32Char, FourCharCode, OSType, CGBitmapInfo, CGImageAlphaInfo, CGImagePropertyOrientation,
    CFStringEncoding, SCNetworkReachabilityFlags;
typedef int32_t CGInterpolationQuality;
typedef uint8_t CTTextAlignment, CTLineBreakMode, CTRubyAlignment, CTRubyOverhang, CTRubyPosition;

@protocol NSCopying @end
@protocol NSMutableCopying @end
@protocol NSCoding @end
@protocol NSSecureCoding <NSCoding> @end
@protocol NSFastEnumeration @end
@protocol NSLocking @end

NS_ROOT_CLASS
@interface NSProxy <NSObject> {
    Class isa;
}
@end

@interface NSString : NSObject <NSCopying> @end
@interface NSMutableString : NSString @end
@interface NSValue : NSObject @end
@interface NSNumber : NSValue @end
@interface NSData : NSObject @end
@interface NSMutableData : NSData @end
@interface NSArray<__covariant Element> : NSObject @end
@interface NSMutableArray<Element> : NSArray<Element> @end
@interface NSSet<__covariant Element> : NSObject @end
@interface NSMutableSet<Element> : NSSet<Element> @end
@interface NSDictionary<__covariant Key, __covariant Value> : NSObject @end
@interface NSMutableDictionary<Key, Value> : NSDictionary<Key, Value> @end
@interface NSCache<Key, Value> : NSObject @end
@interface NSMapTable<Key, Value> : NSObject @end
@interface NSHashTable<Element> : NSObject @end
@interface NSOperation : NSObject
@property(readonly) BOOL cancelled, executing, finished, asynchronous, ready;
@property(copy) NSString *name;
@property(copy) void (^completionBlock)(void);
@end
@class NSAttributedString, NSBundle, NSCoder, NSDate, NSError, NSIndexPath, NSLock, NSNotification,
    NSOperationQueue, NSThread, NSTimer, NSURL, NSURLRequest, NSURLSession, NSUUID;

typedef NSString *NSNotificationName, *NSErrorDomain, *NSAttributedStringKey, *NSRunLoopMode, *NSExceptionName,
    *NSErrorUserInfoKey, *NSFileAttributeKey, *NSFileProtectionType, *NSKeyValueChangeKey, *NSURLResourceKey;

void NSLog(NSString *format, ...);
