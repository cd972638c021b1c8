/* Measures this process's allocator, so that a run that parses needs no native call from Java. */
#include <unistd.h>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#define malloc_size malloc_usable_size
#define malloc_good_size(request) 0
#endif

/* The page size, and then each request's block and its malloc_good_size, or 0. The blocks are kept,
 * so that none is made of another's remains. */
static void put_blocks(char **requests) {
    put_long(getpagesize());
    for (; *requests; requests++) {
        size_t request = strtoul(*requests, NULL, 10);
        put_long(malloc_size(calloc(1, request)));
        put_long(malloc_good_size(request));
    }
}
