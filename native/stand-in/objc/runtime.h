/* The runtime's handles. Its functions are called only from bodies, which a layout does without. */
#pragma once
#include <objc/objc.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;
