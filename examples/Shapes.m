#import <Foundation/Foundation.h>

@interface Shape : NSObject {
    int sides;
}
@end

@interface Square : Shape {
    int length;
}
@end

@interface Matrix : NSObject {
    double cells[16];
}
@end

@interface Badge : UIView
@property(nonatomic) BOOL lit;
@property(nonatomic) double radius;
@end
