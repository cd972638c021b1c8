#import <Foundation/Foundation.h>

@interface Person : NSObject <NSCopying>
@property(nonatomic, copy) NSString *name;
@property(nonatomic, copy) NSString *nickname;
@property(nonatomic) int age;
@property(nonatomic) char initial;
@property(nonatomic) char grade;
+ (instancetype)newborn;
@end

@interface Student : Person
@property(nonatomic) BOOL enrolled;
@end
