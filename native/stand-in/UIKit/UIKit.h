/* Enough of UIKit for a layout. No header gives these classes a size, and neither does this one. */
#pragma once
#include <Foundation/Foundation.h>

typedef struct UIEdgeInsets { CGFloat top, left, bottom, right; } UIEdgeInsets;
typedef struct UIOffset { CGFloat horizontal, vertical; } UIOffset;
typedef NSInteger UIViewContentMode, UIInterfaceOrientation, UIStatusBarStyle, UITableViewStyle, UITableViewCellStyle,
    UIKeyboardType, UIImageOrientation, UIModalPresentationStyle, NSTextAlignment, UIActivityIndicatorViewStyle,
    UIApplicationState, UIBarStyle, UIButtonType, UICollectionViewScrollDirection, UIDeviceOrientation,
    UIGestureRecognizerState, UILayoutConstraintAxis, UIReturnKeyType, UITableViewCellAccessoryType,
    UITableViewCellSelectionStyle, UITableViewRowAnimation, UIUserInterfaceStyle, UIViewAnimationCurve,
    UIKeyboardAppearance, UITextAutocapitalizationType, UITextAutocorrectionType, UITextSpellCheckingType,
    UITextStorageDirection, UITextLayoutDirection, UITextWritingDirection, UIImageRenderingMode, UIUserInterfaceIdiom,
    UIModalTransitionStyle, UIStatusBarAnimation, UITableViewCellEditingStyle, UIStackViewAlignment;
typedef NSUInteger UIControlState, UIControlEvents, UIRectCorner, UIRectEdge, UIViewAutoresizing,
    UIViewAnimationOptions, UIBackgroundTaskIdentifier, UIInterfaceOrientationMask, UIDataDetectorTypes,
    UISwipeGestureRecognizerDirection;
typedef CGFloat UIFontWeight, UIWindowLevel;
typedef float UILayoutPriority;

@class CALayer, UIApplication, UIColor, UIEvent, UIFont, UIImage, UITouch;

/* A subclass that declares one of these properties again gets no ivar for it. */
@interface UIResponder : NSObject @end
@interface UIView : UIResponder
@property CGRect frame, bounds;
@property CGPoint center;
@property CGFloat alpha;
@property NSInteger tag;
@property BOOL hidden, opaque, clipsToBounds, userInteractionEnabled;
@property UIViewContentMode contentMode;
@property(retain) UIColor *backgroundColor, *tintColor;
@property(retain) UIView *maskView;
@property(readonly) CALayer *layer;
@end
@interface UIControl : UIView
@property BOOL enabled, selected, highlighted;
@property(readonly) UIControlState state;
@end
@interface UILabel : UIView
@property(copy) NSString *text;
@property(copy) NSAttributedString *attributedText;
@property(retain) UIFont *font;
@property(retain) UIColor *textColor;
@property NSTextAlignment textAlignment;
@property NSLineBreakMode lineBreakMode;
@property NSInteger numberOfLines;
@end
@interface UIImageView : UIView
@property(retain) UIImage *image;
@end
@interface UIButton : UIControl
@property(readonly) UILabel *titleLabel;
@property(readonly) UIImageView *imageView;
@end
@interface UIScrollView : UIView
@property(weak) id delegate;
@property CGPoint contentOffset;
@property CGSize contentSize;
@property UIEdgeInsets contentInset;
@end
@interface UITextField : UIControl
@property(weak) id delegate;
@property(copy) NSString *text, *placeholder;
@end
@interface UITextView : UIScrollView
@property(copy) NSString *text;
@end
@interface UITableView : UIScrollView
@property(weak) id dataSource;
@end
@interface UICollectionView : UIScrollView
@property(weak) id dataSource;
@end
@interface UITableViewCell : UIView
@property BOOL selected, highlighted, editing;
@property(readonly) UIView *contentView;
@property(readonly) UIImageView *imageView;
@property(readonly) UILabel *textLabel, *detailTextLabel;
@end
@interface UICollectionReusableView : UIView @end
@interface UICollectionViewCell : UICollectionReusableView
@property BOOL selected, highlighted;
@property(readonly) UIView *contentView;
@end
@interface UIWindow : UIView @end
@interface UIViewController : UIResponder
@property(retain) UIView *view;
@property(copy) NSString *title;
@property BOOL editing;
@end
@interface UITableViewController : UIViewController
@property(retain) UITableView *tableView;
@end

@protocol UIApplicationDelegate <NSObject>
@optional
@property(retain) UIWindow *window;
@end
@protocol UIScrollViewDelegate <NSObject> @end
@protocol UITableViewDelegate <UIScrollViewDelegate> @end
@protocol UITableViewDataSource <NSObject> @end
