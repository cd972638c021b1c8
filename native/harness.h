/* The harness measures the process it runs in and prints a recording (docs/formats.md).
 * A generated truesize_record calls these in order: begin, then any of the others, then end. */
#ifndef TRUESIZE_HARNESS_H
#define TRUESIZE_HARNESS_H

#include <stddef.h>

/* Generated. It prints one whole recording on standard output. */
void truesize_record(void);

/* recording.c */
void truesize_begin(void);
void truesize_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void truesize_end(void);

/* records.c: a table from table.h, with one line for each row: its kind, then its name. */
void truesize_report_records(const void *table, const char *names);

/* objects.c, which only a harness with classes links. */
void truesize_report_class(const char *name, size_t extra_bytes);

/* library.c. Exits with code 2 if the library will not do. */
void truesize_use_library(const char *path);

/* heap.c */
struct truesize_allocator {
    void *(*allocate)(size_t count, size_t size);
    void (*release)(void *block);
    size_t (*block_size)(const void *block);
    size_t (*good_size)(size_t request); /* null where there is none */
};

/* The allocator under test: the process's own, unless it is replaced before the first measurement. */
extern struct truesize_allocator truesize_heap;

void truesize_report_block(unsigned long long request);
void truesize_report_size_classes(void);

#endif
