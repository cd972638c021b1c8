/* The basic types of Objective-C, for a target whose own headers are not installed. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#if __OBJC_BOOL_IS_BOOL
#define OBJC_BOOL_IS_BOOL 1
typedef bool BOOL;
#else
#define OBJC_BOOL_IS_CHAR 1
typedef signed char BOOL;
#endif
typedef void (*IMP)(void);

#define YES __objc_yes
#define NO __objc_no
#define nil NULL
#define Nil NULL
