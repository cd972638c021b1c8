/* Replaces the allocator under test with the one in a shared library. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "harness.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* dlsym also searches a library's dependencies, and would quietly answer with the C library's functions. */
static void *own_symbol(void *library, const char *path, const char *name) {
    void *symbol = dlsym(library, name);
    Dl_info found;
    if (!symbol || !dladdr(symbol, &found)) {
        return NULL;
    }
    return dlopen(found.dli_fname, RTLD_NOW | RTLD_NOLOAD) == library || strcmp(found.dli_fname, path) == 0 ? symbol : NULL;
}

void truesize_use_library(const char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        exit(2);
    }
    void *allocate = own_symbol(library, path, "calloc");
    void *release = own_symbol(library, path, "free");
    void *darwin_size = own_symbol(library, path, "malloc_size");
    void *block_size = darwin_size ? darwin_size : own_symbol(library, path, "malloc_usable_size");
    void *good_size = darwin_size ? own_symbol(library, path, "malloc_good_size") : NULL;
    if (!allocate || !release || !block_size) {
        fprintf(stderr, "%s exports no %s\n", path, !allocate ? "calloc" : !release ? "free" : "malloc_size or malloc_usable_size");
        exit(2);
    }
    truesize_heap = (struct truesize_allocator){
        (void *(*)(size_t, size_t))allocate,
        (void (*)(void *))release,
        (size_t(*)(const void *))block_size,
        (size_t(*)(size_t))good_size,
    };
    truesize_line("about malloc-library %s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
}
