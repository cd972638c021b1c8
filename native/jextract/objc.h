/* The calls that truesize makes to an Objective-C runtime from Java, on Apple's and on GNU's alike.
 * They are function pointers, as the library is opened only when there is a class to measure. */

typedef void *(*GetClass)(const char *name);
typedef void *(*AllocateClassPair)(void *superclass, const char *name, __SIZE_TYPE__ extra_bytes);
typedef void (*RegisterClassPair)(void *cls);
typedef signed char (*AddIvar)(void *cls, const char *name, __SIZE_TYPE__ size, unsigned char log2_alignment,
                               const char *encoding);
typedef void *(*GetInstanceVariable)(void *cls, const char *name);
typedef __PTRDIFF_TYPE__ (*IvarGetOffset)(void *ivar);
typedef __SIZE_TYPE__ (*GetInstanceSize)(void *cls);
typedef void *(*CreateInstance)(void *cls, __SIZE_TYPE__ extra_bytes);
typedef void *(*Dispose)(void *object);
