/* Prints the lines of a recording. The prefix lets them be picked out of a console log, and the
 * count at the end shows whether any was lost. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <mach-o/loader.h>
#include <sys/sysctl.h>
#endif

static unsigned long line_count;

void truesize_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("@truesize ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    line_count++;
}

#ifdef __APPLE__
/* libmalloc picks its allocator by the SDK that the main executable was linked with. */
static void describe_sdk(void) {
    const struct mach_header *header = _dyld_get_image_header(0);
    const char *next = (const char *)header + (sizeof(void *) == 8 ? sizeof(struct mach_header_64) : sizeof *header);
    for (unsigned i = 0; i < header->ncmds; i++) {
        const struct build_version_command *command = (const void *)next;
        if (command->cmd == LC_BUILD_VERSION) {
            truesize_line("about sdk %u.%u", command->sdk >> 16, command->sdk >> 8 & 0xff);
        }
        next += command->cmdsize;
    }
}

static void describe_apple_machine(void) {
    describe_sdk();
    char text[128];
    size_t length = sizeof text;
    if (sysctlbyname("machdep.cpu.brand_string", text, &length, NULL, 0) == 0) {
        truesize_line("about processor %s", text);
    }
    length = sizeof text;
    if (sysctlbyname("kern.osproductversion", text, &length, NULL, 0) == 0) {
        truesize_line("about os-version %s", text);
    }
    int translated = 0;
    length = sizeof translated;
    if (sysctlbyname("sysctl.proc_translated", &translated, &length, NULL, 0) == 0 && translated) {
        truesize_line("about emulator Rosetta");
    }
}
#endif

void truesize_begin(void) {
    line_count = 0;
    truesize_line("recording 1");
    struct utsname system;
    if (uname(&system) == 0) {
        truesize_line("about os %s %s", system.sysname, system.release);
        truesize_line("about cpu %s", system.machine);
    }
#ifdef __APPLE__
    describe_apple_machine();
#endif
    truesize_line("about page-size %ld", sysconf(_SC_PAGESIZE));
#ifdef __clang__
    truesize_line("about compiler %s", __VERSION__);
#else
    truesize_line("about compiler gcc %s", __VERSION__);
#endif
}

void truesize_end(void) {
    truesize_line("end %lu", line_count);
    fflush(stdout);
}
