/* The C library calls that truesize makes from Java, on Darwin and on glibc alike.
 *
 * Allocator calls are bound as function pointers and found with dlsym, because the JDK's default
 * lookup ignores a preloaded allocator. A test compiles this file with TRUESIZE_CHECK_SIGNATURES
 * against each system's own headers. */

typedef __SIZE_TYPE__ Size;
typedef void *(*Calloc)(Size count, Size size);
typedef void (*Free)(void *block);
typedef Size (*MallocSize)(const void *block); /* malloc_size, malloc_usable_size */
typedef Size (*MallocGoodSize)(Size request);

void *dlopen(const char *path, int mode);
void *dlsym(void *library, const char *name);
int getpagesize(void);
int memcmp(const void *left, const void *right, Size size);

#ifdef TRUESIZE_CHECK_SIGNATURES
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
const Calloc checked_calloc = calloc;
const Free checked_free = free;
#ifdef __APPLE__
#include <malloc/malloc.h>
const MallocSize checked_malloc_size = malloc_size;
const MallocGoodSize checked_malloc_good_size = malloc_good_size;
#else
#include <malloc.h>
/* glibc's parameter lacks the const, which changes nothing in the call. */
Size (*const checked_malloc_usable_size)(void *) = malloc_usable_size;
#endif
#endif
