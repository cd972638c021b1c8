/* Enough of UIKit for a layout. No header gives these classes a size, and neither does this one. */
#pragma once
#include <Foundation/Foundation.h>

typedef struct UIEdgeInsets { CGFloat top, left, bottom, right; } UIEdgeInsets;
typedef struct UIOffset { CGFloat horizontal, vertical; } UIOffset;
typedef NSInteger UIViewContentMode, UIInterfaceOrientation, UIStatusBarStyle, UITableViewStyle, UITableViewCellStyle,
    UIKeyboardType, UIImageOrientation, UIModalPresentationStyle, NSTextAlignment;
typedef NSUInteger UIControlState, UIControlEvents, UIRectCorner, UIRectEdge, UIViewAutoresizing,
    UIViewAnimationOptions, UIBackgroundTaskIdentifier;

@interface UIResponder : NSObject @end
@interface UIViewController : UIResponder @end
@interface UIView : UIResponder @end
@interface UIControl : UIView @end
@interface UIButton : UIControl @end
@interface UILabel : UIView @end
@interface UIImageView : UIView @end
@interface UIScrollView : UIView @end
@interface UITableView : UIScrollView @end
@interface UITableViewCell : UIView @end
@interface UIWindow : UIView @end
@class CALayer, UIApplication, UIColor, UIEvent, UIFont, UIImage, UITouch;

@protocol UIApplicationDelegate <NSObject> @end
@protocol UIScrollViewDelegate <NSObject> @end
@protocol UITableViewDelegate <UIScrollViewDelegate> @end
@protocol UITableViewDataSource <NSObject> @end
