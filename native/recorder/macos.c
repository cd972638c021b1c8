/* Hears of every allocation through libmalloc's logging hook, which covers all zones, the typed
 * entry points and operator new. This file is compiled and linked in tests, and has never run. */
#include "recorder.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <malloc/malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* From libmalloc's private header, stack_logging.h. */
enum { LOG_ALLOCATE = 2, LOG_FREE = 4, LOG_HAS_ZONE = 8 };
typedef void logger(uint32_t kind, uintptr_t zone, uintptr_t first, uintptr_t second, uintptr_t result, uint32_t skip);
extern logger *malloc_logger;

/* The frames of add_block and of the hook, which every stack starts with. */
enum { OWN_FRAMES = 2, MALLOC_ALIGNMENT = 16 };

uintptr_t globals_start, globals_end;

/* A thread-local variable would be allocated with malloc. */
static pthread_key_t is_inside;

/* The bits of an isa that hold the class. */
static uintptr_t class_mask = ADDRESS_MASK;

static void on_image(const struct mach_header *header, intptr_t slide) {
    Dl_info info;
    if (!dladdr(header, &info)) return;
    const struct load_command *command = (const void *)((const struct mach_header_64 *)header + 1);
    uintptr_t end = 0;
    for (uint32_t i = 0; i < header->ncmds; i++, command = (const void *)((const char *)command + command->cmdsize)) {
        const struct segment_command_64 *segment = (const void *)command;
        if (command->cmd != LC_SEGMENT_64) continue;
        uintptr_t start = segment->vmaddr + slide;
        /* In the shared cache a library's segments lie far apart, with those of others between them. */
        if (!strcmp(segment->segname, SEG_TEXT) || start == end) end = start + segment->vmsize;
        if (header->filetype == MH_EXECUTE && !strcmp(segment->segname, SEG_DATA)) {
            globals_start = start;
            globals_end = start + segment->vmsize;
        }
    }
    add_image(info.dli_fname, slide, (uintptr_t)header, end);
}

static uint64_t image_holding(uintptr_t address) {
    /* Most frames are the program's, which is the first image. */
    for (unsigned at = 1; at <= recording->last_image; at++) {
        if (address >= recording->images[at].start && address < recording->images[at].end) return at;
    }
    return 0;
}

/* Apple's ABIs require frame pointers. */
__attribute__((noinline)) void capture_stack(uint64_t frames[MAX_FRAMES]) {
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
    uintptr_t bottom = top - pthread_get_stacksize_np(pthread_self());
    uintptr_t *frame = __builtin_frame_address(0);
    for (int count = -OWN_FRAMES; count < MAX_FRAMES && (uintptr_t)frame >= bottom && (uintptr_t)(frame + 2) <= top; count++) {
        /* The mask removes a signature, which pointer authentication keeps from bit 47 up. */
        uintptr_t address = frame[1] & ADDRESS_MASK >> 1;
        if (count >= 0) frames[count] = image_holding(address) << IMAGE_SHIFT | address;
        bottom = (uintptr_t)(frame + 2);
        frame = (uintptr_t *)frame[0];
    }
}

/* free is logged before it happens, and realloc afterwards, when the old block may be gone. The log
 * does not give an alignment, so a block that is larger than usual and more aligned counts as such. */
static void on_event(uint32_t kind, uintptr_t zone, uintptr_t first, uintptr_t second, uintptr_t result, uint32_t skip) {
    (void)zone, (void)skip;
    if (!recording || !(kind & LOG_HAS_ZONE)) return;
    bool allocates = kind & LOG_ALLOCATE, frees = kind & LOG_FREE;
    if (frees && (!allocates || result)) remove_block((void *)first, !allocates);
    if (allocates && result) {
        size_t request = frees ? second : first, size = malloc_size((void *)result);
        bool is_aligned = size > malloc_good_size(request) && result % (2 * MALLOC_ALIGNMENT) == 0;
        add_block((void *)result, request, size, frees ? RESIZED : is_aligned ? ALIGNED : PLAIN);
    }
}

bool enter_recorder(void) {
    return !pthread_getspecific(is_inside) && !pthread_setspecific(is_inside, &is_inside);
}

void leave_recorder(void) {
    pthread_setspecific(is_inside, NULL);
}

bool copy_safely(void *to, uintptr_t from, size_t size) {
    vm_size_t copied;
    return vm_read_overwrite(mach_task_self(), from, size, (vm_address_t)to, &copied) == KERN_SUCCESS;
}

/* A zone can be destroyed with all its blocks, and the log says nothing of them. */
size_t copy_block(void *to, uintptr_t from, size_t size, size_t request) {
    (void)request;
    return copy_safely(to, from, size) ? size : 0;
}

uintptr_t class_in(uint64_t word) {
    return word & class_mask;
}

/* Swift's classes are Objective-C classes too. The runtime is asked only at the end, as it takes
 * locks and allocates. */
static void name_classes(struct recording *done) {
    void **(*list)(unsigned *) = dlsym(RTLD_DEFAULT, "objc_copyClassList");
    const char *(*name_of)(void *) = dlsym(RTLD_DEFAULT, "class_getName");
    size_t (*size_of)(void *) = dlsym(RTLD_DEFAULT, "class_getInstanceSize");
    unsigned count = 0;
    void **classes = list && name_of && size_of ? list(&count) : NULL;
    for (unsigned i = 0; i < count && done->last_class + 1 < MAX_CLASSES; i++) {
        uint64_t site = done->last_site, address = (uintptr_t)classes[i];
        while (site && done->sites[site].class_word != address) site--;
        if (!site) continue;
        struct class_name *named = &done->classes[done->last_class + 1];
        *named = (struct class_name){.address = address, .size = size_of(classes[i])};
        strlcpy(named->name, name_of(classes[i]), sizeof named->name);
        done->last_class++;
    }
    free(classes);
}

__attribute__((constructor)) static void start(void) {
    if (pthread_key_create(&is_inside, NULL)) return;
    start_recording();
    if (!recording) return;
    for (int i = 0; i < PROBES; i++) recording->good_sizes[i] = malloc_good_size(recording->probes[i]);
    const uintptr_t *mask = dlsym(RTLD_DEFAULT, "objc_debug_isa_class_mask");
    if (mask) class_mask &= *mask;
    for (uint32_t i = 0; i < _dyld_image_count(); i++) {
        if (_dyld_get_image_header(i)->filetype == MH_EXECUTE) on_image(_dyld_get_image_header(i), _dyld_get_image_vmaddr_slide(i));
    }
    _dyld_register_func_for_add_image(on_image);
    malloc_logger = on_event;
}

__attribute__((destructor)) static void finish(void) {
    if (!recording) return;
    finish_recording();
    malloc_logger = NULL;
    name_classes(recording);
}
