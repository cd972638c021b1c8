/* Enough of AppKit for a layout. No header gives these classes a size, and neither does this one. */
#pragma once
#include <Foundation/Foundation.h>

typedef NSInteger NSControlStateValue, NSTextAlignment, NSWindowLevel;
typedef NSUInteger NSEventModifierFlags, NSWindowStyleMask;
typedef float NSLayoutPriority;

@class CALayer, NSApplication, NSColor, NSEvent, NSFont, NSImage, NSView, NSWindow;

/* A subclass that declares one of these properties again gets no ivar for it. */
@interface NSResponder : NSObject @end
@interface NSViewController : NSResponder
@property(retain) NSView *view;
@property(copy) NSString *title;
@property(retain) id representedObject;
@end
@interface NSWindowController : NSResponder
@property(retain) NSWindow *window;
@end
@interface NSWindow : NSResponder
@property(weak) id delegate;
@end
@interface NSView : NSResponder
@property NSRect frame, bounds;
@property BOOL hidden;
@property(retain) CALayer *layer;
@end
@interface NSControl : NSView
@property BOOL enabled, highlighted;
@end

@protocol NSApplicationDelegate <NSObject> @end
@protocol NSWindowDelegate <NSObject> @end
