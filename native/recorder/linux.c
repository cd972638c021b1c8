/* Stands in front of the allocator's functions, and passes each call on unchanged. */
#include "recorder.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
/* Any other kind of thread-local variable is allocated with malloc. */
#define THREAD_LOCAL static __thread __attribute__((tls_model("initial-exec")))

enum { MALLOC_ALIGNMENT = 16 };

static void *(*next_malloc)(size_t), *(*next_calloc)(size_t, size_t), *(*next_realloc)(void *, size_t);
static void (*next_free)(void *);
static size_t (*usable_size)(void *);

/* The block that this thread recorded or forgot last. A function such as operator new may call
 * malloc or may go straight to the allocator, and this tells which it did. */
THREAD_LOCAL void *last_added, *last_removed;

/* Runs at the first allocation, which may come before this library's constructor. Until the
 * functions are found malloc fails, which dlsym copes with. */
__attribute__((constructor)) static void start(void) {
    static bool started;
    if (started) return;
    started = true;
    int saved = errno;
    next_free = dlsym(RTLD_NEXT, "free");
    next_realloc = dlsym(RTLD_NEXT, "realloc");
    usable_size = dlsym(RTLD_NEXT, "malloc_usable_size");
    next_calloc = dlsym(RTLD_NEXT, "calloc");
    next_malloc = dlsym(RTLD_NEXT, "malloc");
    start_recording();
    if (recording) {
        image_of(getauxval(AT_ENTRY));
        recording->malloc_image = image_of((uintptr_t)next_malloc);
    }
    errno = saved;
}

__attribute__((destructor)) static void finish(void) {
    finish_recording();
}

/* Not in start, which may run while the C library holds the lock of its exit handlers. */
__attribute__((constructor)) static void watch_quick_exit(void) {
    at_quick_exit(finish);
}

/* A C++ library that dlopen keeps out of the global scope is not among those that RTLD_NEXT searches. */
static void *find_next(const char *name, void *caller) {
    start();
    void *found = dlsym(RTLD_NEXT, name);
    Dl_info callers;
    const char *libraries[] = {"libstdc++.so.6", "libc++.so.1", !found && dladdr(caller, &callers) ? callers.dli_fname : NULL};
    for (size_t i = 0; !found && i < sizeof libraries / sizeof *libraries; i++) {
        void *library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD);
        found = library ? dlsym(library, name) : NULL;
    }
    return found;
}

/* Null in a program that starts without a C++ library, where a search for operator new would fail. */
extern void __cxa_throw(void) __attribute__((weak));

/* The next function is found before main where that is possible, because dlsym frees the message
 * of dlerror, which the program may be about to copy. Only the operators' names start with "_". */
#define DECLARE_NEXT(name) \
    static void *next_##name; \
    __attribute__((constructor)) static void find_##name(void) { \
        if (!next_##name && (*#name != '_' || __cxa_throw)) next_##name = dlsym(RTLD_NEXT, #name); \
    }

/* The function that one of this library's stands in front of. */
#define NEXT(name) ((__typeof__(name) *)(next_##name ? next_##name : (next_##name = find_next(#name, __builtin_return_address(0)))))

static void *added(void *block, size_t request, enum origin origin) {
    if (block && recording) add_block(block, request, usable_size(block), origin);
    last_removed = NULL;
    return last_added = block;
}

static enum origin aligned_to(size_t alignment) {
    return alignment > MALLOC_ALIGNMENT ? ALIGNED : PLAIN;
}

EXPORT void *malloc(size_t size) {
    if (!next_malloc) start();
    return next_malloc ? added(next_malloc(size), size, PLAIN) : NULL;
}

EXPORT void *calloc(size_t count, size_t size) {
    if (!next_malloc) start();
    return next_malloc ? added(next_calloc(count, size), count * size, PLAIN) : NULL;
}

/* A block is forgotten before it is freed, as another thread may be given its address at once. */
EXPORT void free(void *block) {
    if (!next_free) start();
    if (block != last_removed) remove_block(block, true);
    if (block) next_free(block);
}

EXPORT void *realloc(void *block, size_t size) {
    if (!next_malloc) start();
    uint32_t tally = remove_block(block, true);
    void *moved = next_realloc(block, size);
    if (!moved && size) restore_block(block, tally);
    return added(moved, size, block ? RESIZED : PLAIN);
}

EXPORT void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    if (!__builtin_mul_overflow(count, size, &total)) return realloc(block, total);
    errno = ENOMEM;
    return NULL;
}

DECLARE_NEXT(posix_memalign)
EXPORT int posix_memalign(void **result, size_t alignment, size_t size) {
    last_added = NULL;
    int error = NEXT(posix_memalign)(result, alignment, size);
    if (!error && *result != last_added) added(*result, size, aligned_to(alignment));
    return error;
}

#define ALLOCATES(result, name, parameters, arguments, request, origin) \
    DECLARE_NEXT(name) \
    EXPORT result name parameters { \
        __typeof__(name) *next = NEXT(name); \
        last_added = NULL; \
        result block = next arguments; \
        return block == last_added ? block : added(block, request, origin); \
    }

#define FREES(name, parameters, arguments) \
    DECLARE_NEXT(name) \
    EXPORT void name parameters { \
        __typeof__(name) *next = NEXT(name); \
        if (block != last_removed) remove_block(block, true); \
        last_removed = block; \
        next arguments; \
        last_removed = NULL; \
    }

ALLOCATES(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), size, aligned_to(alignment))
ALLOCATES(void *, memalign, (size_t alignment, size_t size), (alignment, size), size, aligned_to(alignment))
ALLOCATES(void *, valloc, (size_t size), (size), size, ALIGNED)
ALLOCATES(void *, pvalloc, (size_t size), (size), size, ALIGNED)
ALLOCATES(char *, strdup, (const char *text), (text), strlen(text) + 1, PLAIN)
ALLOCATES(char *, strndup, (const char *text, size_t most), (text, most), strnlen(text, most) + 1, PLAIN)

/* Every form of operator new and operator delete, by mangled name. jemalloc and mimalloc have their own. */
#define OPERATORS(new, delete) \
    ALLOCATES(void *, new##m, (size_t size), (size), size, PLAIN) \
    ALLOCATES(void *, new##mRKSt9nothrow_t, (size_t size, void *tag), (size, tag), size, PLAIN) \
    ALLOCATES(void *, new##mSt11align_val_t, (size_t size, size_t to), (size, to), size, aligned_to(to)) \
    ALLOCATES(void *, new##mSt11align_val_tRKSt9nothrow_t, (size_t size, size_t to, void *tag), (size, to, tag), size, aligned_to(to)) \
    FREES(delete##Pv, (void *block), (block)) \
    FREES(delete##Pvm, (void *block, size_t size), (block, size)) \
    FREES(delete##PvRKSt9nothrow_t, (void *block, void *tag), (block, tag)) \
    FREES(delete##PvSt11align_val_t, (void *block, size_t to), (block, to)) \
    FREES(delete##PvmSt11align_val_t, (void *block, size_t size, size_t to), (block, size, to)) \
    FREES(delete##PvSt11align_val_tRKSt9nothrow_t, (void *block, size_t to, void *tag), (block, to, tag))

OPERATORS(_Znw, _Zdl)
OPERATORS(_Zna, _Zda)

/* Another library may be loaded where this one was. */
DECLARE_NEXT(dlclose)
EXPORT int dlclose(void *library) {
    int result = NEXT(dlclose)(library);
    if (recording) forget_unwind_rules();
    return result;
}

/* These two run no destructors, and may be called from a signal handler, where dlsym is not safe. */
EXPORT void _exit(int status) {
    finish_recording();
    for (;;) syscall(SYS_exit_group, status);
}

EXPORT void _Exit(int status) {
    _exit(status);
}

THREAD_LOCAL volatile bool is_inside;

bool enter_recorder(void) {
    return !is_inside && (is_inside = true);
}

void leave_recorder(void) {
    is_inside = false;
}

bool copy_safely(void *to, uintptr_t from, size_t size) {
    struct iovec local = {to, size}, remote = {(void *)from, size};
    return process_vm_readv(getpid(), &local, 1, &remote, 1, 0) == (ssize_t)size;
}

/* The program may have protected a page that lies wholly inside the block, as for a stack's guard. */
size_t copy_block(void *to, uintptr_t from, size_t size, size_t request) {
    if (request >= recording->page_size && -from % recording->page_size < size) return copy_safely(to, from, size) ? size : 0;
    memcpy(to, (void *)from, size);
    return size;
}

uintptr_t class_in(uint64_t word) {
    for (unsigned at = 1; at <= recording->last_image; at++) {
        if (word >= recording->images[at].start && word < recording->images[at].end) return word;
    }
    return 0;
}
