/* Does what its first argument says, with 100 items live. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct item { long key, value, stamp; };

void *volatile kept;

static void *add_items(void *count) {
    for (intptr_t i = 0; i < (intptr_t)count; i++) {
        struct item *item = calloc(1, sizeof *item);
        kept = item;
        void *volatile passing = malloc(1 + i % 100);
        free(passing);
    }
    return NULL;
}

static void leave(int signal) {
    exit(signal == 0);
}

int main(int count, char **arguments) {
    const char *mode = count > 1 ? arguments[1] : "";
    add_items((void *)100);
    if (!strcmp(mode, "threads")) {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, add_items, (void *)20000);
        for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    } else if (!strcmp(mode, "fork")) {
        if (fork() == 0) exit(add_items((void *)5000) != NULL);
        wait(NULL);
    } else if (!strcmp(mode, "bare-fork")) {
        if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) _exit(add_items((void *)5000) != NULL);
        wait(NULL);
    } else if (!strcmp(mode, "daemon")) {
        /* The child lives until the file that it is given has gone. */
        if (fork() == 0) {
            for (alarm(60); !access(arguments[2], F_OK);) usleep(10000);
        }
    } else if (!strcmp(mode, "dlerror")) {
        dlopen("absent.so", RTLD_NOW);
        kept = strdup(mode);
        return !dlerror();
    } else if (!strcmp(mode, "handler")) {
        /* The recorder reads a block as it is freed, and so meets the page that cannot be read. */
        signal(SIGSEGV, leave);
        void *page = kept = valloc(100);
        mprotect(page, 4096, PROT_NONE);
        free(page);
    } else if (!strcmp(mode, "guard")) {
        /* glibc unmaps so large a block without touching it. */
        void *stack = kept = valloc(1 << 20);
        mprotect(stack, 4096, PROT_NONE);
        free(stack);
    } else if (!strcmp(mode, "quick_exit")) {
        quick_exit(0);
    } else if (!strcmp(mode, "replace")) {
        rename(arguments[2], arguments[0]);
    } else if (!strcmp(mode, "plugin")) {
        for (int i = 2; i < count; i++) {
            void *plugin = dlopen(arguments[i], RTLD_NOW | RTLD_LOCAL);
            ((void (*)(void))dlsym(plugin, "run"))();
            dlclose(plugin);
        }
    } else if (!strcmp(mode, "family")) {
        void *block;
        if (posix_memalign(&block, 4096, 8192) || mprotect(block, 4096, PROT_NONE)) return 1;
        kept = aligned_alloc(64, 128);
        kept = memalign(32, 50);
        kept = valloc(7);
        kept = reallocarray(NULL, 3, 100);
        kept = strndup(mode, 3);
        /* A call that fails leaves its block, and errno, as they would be without the recorder. */
        volatile size_t huge = SIZE_MAX / 2;
        kept = malloc(1000);
        if (realloc(kept, huge) || errno != ENOMEM) return 1;
    } else if (!strcmp(mode, "sizes")) {
        for (long size = atol(arguments[2]); size > 0; size--) free(kept = malloc(size));
    } else if (!strcmp(mode, "mapped")) {
        mallopt(M_MMAP_THRESHOLD, 1000);
        mallopt(M_TOP_PAD, 0);
        for (int i = 0; i < 100; i++) kept = malloc(5000);
    } else if (!strcmp(mode, "serve")) {
        puts("ready");
        fflush(stdout);
        alarm(60);
        pause();
    } else if (!strcmp(mode, "raise")) {
        raise(atoi(arguments[2]));
    } else if (!strcmp(mode, "_exit")) {
        _exit(0);
    }
}
