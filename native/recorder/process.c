/* Decides which process is recorded, lists its images, and starts and ends the recording. */
#include "recorder.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct recording *recording;
static pid_t recorded_process;
static bool images_lock;

/* Lies in a page that Linux clears in a child, as _Fork and clone run no handlers of pthread_atfork. */
static bool *is_parent;

static void leave_to_parent(void) {
    if (recording) __atomic_fetch_add(&recording->other_processes, 1, __ATOMIC_RELAXED);
    recording = NULL;
}

bool enter(void) {
    if (recording && !*is_parent) leave_to_parent();
    return recording && recording->state != OUT_OF_ROOM && enter_recorder();
}

static uint64_t modified(const char *path) {
    struct stat status;
    return stat(path, &status) ? 0 : status.st_mtim.tv_sec * UINT64_C(1000) + status.st_mtim.tv_nsec / 1000000;
}

unsigned add_image(const char *path, uintptr_t bias, uintptr_t start, uintptr_t end) {
    if (!recording) return 0;
    lock(&images_lock);
    unsigned at = recording->last_image;
    while (at && (recording->images[at].start != start || strcmp(recording->images[at].path, path))) at--;
    if (!at && recording->last_image + 1 < MAX_IMAGES && strlen(path) < sizeof recording->images->path) {
        struct image *image = &recording->images[recording->last_image + 1];
        *image = (struct image){.bias = bias, .start = start, .end = end, .modified = modified(path)};
        strcpy(image->path, path);
        at = ++recording->last_image;
    }
    unlock(&images_lock);
    return at;
}

/* The lock lasts as long as the mapping does, here or in a forked child. truesize tests the lock to learn
 * whether the program has gone into the background. */
static struct recording *map_recording(const char *path) {
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return MAP_FAILED;
#ifdef F_OFD_SETLK
    fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
#endif
    struct recording *mapped = ftruncate(file, sizeof *mapped)
                                   ? MAP_FAILED
                                   : mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return mapped;
}

static bool mark_parent(void) {
    is_parent = mmap(NULL, sizeof *is_parent, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (is_parent == MAP_FAILED) return false;
#ifdef MADV_WIPEONFORK
    madvise(is_parent, sizeof *is_parent, MADV_WIPEONFORK);
#endif
    recorded_process = getpid();
    pthread_atfork(NULL, NULL, leave_to_parent);
    return *is_parent = true;
}

/* Only the process that truesize started is recorded. If it calls exec, the recording starts again. */
void start_recording(void) {
    const char *path = getenv("TRUESIZE_RECORDING");
    struct recording *mapped = path ? map_recording(path) : MAP_FAILED;
    if (mapped == MAP_FAILED) return;
    if (mapped->parent != (uint64_t)getppid()) {
        __atomic_fetch_add(&mapped->other_processes, 1, __ATOMIC_RELAXED);
        munmap(mapped, sizeof *mapped);
        return;
    }
    if (!mark_parent()) return;
    mapped->images_at = offsetof(struct recording, images);
    mapped->classes_at = offsetof(struct recording, classes);
    mapped->sites_at = offsetof(struct recording, sites);
    mapped->tallies_at = offsetof(struct recording, tallies);
    mapped->last_image = mapped->last_class = mapped->last_site = mapped->last_tally = mapped->forgotten_blocks = 0;
    mapped->page_size = getpagesize();
    mapped->state = RECORDING;
    recording = mapped;
}

/* The child of vfork shares the recorder's memory, and may end up here. */
void finish_recording(void) {
    if (!recording || getpid() != recorded_process || recording->state != RECORDING) return;
    if (!enter()) {
        recording->state = INTERRUPTED;
        return;
    }
    survey(true);
    if (recording->state == RECORDING) recording->state = FINISHED;
    leave_recorder();
}
