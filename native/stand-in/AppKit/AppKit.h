/* Enough of AppKit for a layout. No header gives these classes a size, and neither does this one. */
#pragma once
#include <Foundation/Foundation.h>

typedef NSInteger NSControlStateValue, NSTextAlignment, NSWindowLevel;
typedef NSUInteger NSEventModifierFlags, NSWindowStyleMask;

@interface NSResponder : NSObject @end
@interface NSViewController : NSResponder @end
@interface NSWindowController : NSResponder @end
@interface NSWindow : NSResponder @end
@interface NSView : NSResponder @end
@interface NSControl : NSView @end
@class CALayer, NSApplication, NSColor, NSEvent, NSFont, NSImage;

@protocol NSApplicationDelegate <NSObject> @end
@protocol NSWindowDelegate <NSObject> @end
