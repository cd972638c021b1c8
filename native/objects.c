/* Reports classes as the Objective-C runtime has them: Apple's, or GNU's elsewhere. */
#include "harness.h"

#include <limits.h>
#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#include <objc/message.h>
#endif

enum { INSTANCE_SAMPLES = 16 /* as in heap.c */ };

/* The harness's classes have a prefix, so that they cannot clash with those of an app that it runs in. */
static const char *plain_name(Class class) {
    static const char prefix[] = "Truesize_";
    const char *name = class_getName(class);
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : name;
}

static void report_link(const char *link, Class target) {
    if (target == Nil) {
        truesize_line("member %s=nil holds=1", link);
    } else {
        truesize_line("member %s=%s:%s holds=1", link, class_isMetaClass(target) ? "metaclass" : "class",
                      plain_name(target));
    }
}

static void report_graph(Class class, id instance) {
    Class metaclass = object_getClass((id)class);
    report_link("instance.isa", object_getClass(instance));
    report_link("class.isa", metaclass);
    report_link("class.superclass", class_getSuperclass(class));
    #ifdef __APPLE__
    report_link("metaclass.superclass", class_getSuperclass(metaclass));
    report_link("metaclass.isa", object_getClass((id)metaclass));
    SEL selector = sel_registerName("class");
    if (class_respondsToSelector(class, selector)) {
        Class (*send)(id, SEL) = (Class(*)(id, SEL))(void (*)(void))objc_msgSend;
        report_link("-class", send(instance, selector));
        report_link("+class", send((id)class, selector));
    }
#endif
}

static void report_ivars(Class class) {
    unsigned count = 0;
    Ivar *ivars = class_copyIvarList(class, &count);
    for (unsigned i = 0; i < count; i++) {
        const char *name = ivar_getName(ivars[i]);
        if (name && *name) {
            truesize_line("member %s offset=%lld", name, (long long)ivar_getOffset(ivars[i]) * CHAR_BIT);
        }
    }
    free(ivars);
}

void truesize_report_class(const char *name, size_t extra_bytes) {
    Class class = (Class)objc_getClass(name);
    if (class == Nil) {
        return; /* its figures are then missing, which is a mismatch */
    }
    id instances[INSTANCE_SAMPLES];
    size_t block = (size_t)-1;
    for (int i = 0; i < INSTANCE_SAMPLES; i++) {
        instances[i] = class_createInstance(class, extra_bytes);
        size_t size = truesize_heap.block_size(instances[i]);
        block = size < block ? size : block;
    }
    truesize_line("type %s", plain_name(class));
    truesize_line("whole instance-size=%zu block=%zu", class_getInstanceSize(class), block);
    report_ivars(class);
    report_graph(class, instances[0]);
    for (int i = 0; i < INSTANCE_SAMPLES; i++) {
        object_dispose(instances[i]);
    }
}
