/* The structs that are commonly kept by value in an ivar. */
#pragma once
#include <objc/NSObject.h>

#if __SIZEOF_POINTER__ == 8
#define CGFLOAT_IS_DOUBLE 1
typedef double CGFloat;
#else
#define CGFLOAT_IS_DOUBLE 0
typedef float CGFloat;
#endif

typedef struct CGPoint { CGFloat x, y; } CGPoint, NSPoint;
typedef struct CGSize { CGFloat width, height; } CGSize, NSSize;
typedef struct CGVector { CGFloat dx, dy; } CGVector;
typedef struct CGRect { CGPoint origin; CGSize size; } CGRect, NSRect;
typedef struct CGAffineTransform { CGFloat a, b, c, d, tx, ty; } CGAffineTransform;
typedef struct NSEdgeInsets { CGFloat top, left, bottom, right; } NSEdgeInsets;
typedef struct _NSRange { NSUInteger location, length; } NSRange;
typedef struct CATransform3D {
    CGFloat m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44;
} CATransform3D;
typedef struct NSDirectionalEdgeInsets { CGFloat top, leading, bottom, trailing; } NSDirectionalEdgeInsets;
typedef double CLLocationAccuracy, CLLocationDegrees, CLLocationDistance;
typedef struct CLLocationCoordinate2D { double latitude, longitude; } CLLocationCoordinate2D;

#pragma pack(push, 4)
typedef struct { long long value; int timescale; unsigned flags; long long epoch; } CMTime;
#pragma pack(pop)
typedef struct { CMTime start, duration; } CMTimeRange;
