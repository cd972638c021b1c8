/* Classes for `truesize verify`: those of the well-known tutorials, then one for each rule. */
#import <objc/NSObject.h>

@class NSString;

@interface TwoInts : NSObject { int _number; int _age; } @end
@interface ThreeInts : NSObject { int _number; int _age; int _height; } @end

@interface OneObject : NSObject
@property(nonatomic, copy) NSString *name;
@end

@interface OneInt : NSObject
@property(nonatomic) int age;
@end

@interface ThirtyBytes : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, copy) NSString *nickname;
@property(nonatomic) int age;
@property(nonatomic) char first;
@property(nonatomic) char second;
@end

@interface FortyBytes : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, copy) NSString *nickname;
@property(nonatomic) int age;
@property(nonatomic) long height;
@end

/* A subclass starts in its superclass's tail, but never in a byte that holds bit-fields. */
@interface Tailed : NSObject { char _flag; unsigned _low : 3; } @end
@interface InTail : Tailed { unsigned _high : 3; unsigned : 0; char _last; } @end

/* 136 bytes take a block of 160 under xzone. Above 4080 the runtime no longer rounds its request. */
@interface PastSmallClasses : NSObject { char _bytes[128]; } @end
@interface PastFastPath : NSObject { char _bytes[4081]; } @end

@interface EveryOrigin : NSObject { char _declared; }
@property(nonatomic) double wide;
@property(nonatomic) short narrow;
@property(nonatomic, readonly) int computed;
@property(nonatomic) int supplied;
@end
@interface EveryOrigin () { int _firstExtension; } @end
@interface EveryOrigin () { char _lastExtension; } @end

@interface Hiding : NSObject
@property(nonatomic) int hidden;
@end
@interface Sliding : Hiding { char _small; double _large; } @end

@implementation TwoInts @end
@implementation ThreeInts @end
@implementation OneObject @end
@implementation OneInt @end
@implementation ThirtyBytes @end
@implementation FortyBytes @end
@implementation Tailed @end
@implementation InTail @end
@implementation PastSmallClasses @end
@implementation PastFastPath @end

@implementation EveryOrigin { short _implemented; }
@dynamic supplied;
- (int)computed { return 0; }
@end

/* Sliding is compiled before the ivar of Hiding exists, so the runtime has to move it. */
@implementation Sliding @end
@implementation Hiding @end
