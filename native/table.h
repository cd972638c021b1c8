/* The table of figures that the compiler fills in for the user's records.
 *
 * truesize generates a file that includes the user's source, then this, then one row for each record
 * and member. The table is constant and has no relocations, so the same bytes can be read from the
 * object file or from a running program. It holds questions only, never an expected answer.
 *
 * This follows arbitrary user code, so it includes nothing and every name has the prefix. */
#ifndef TRUESIZE_TABLE_H
#define TRUESIZE_TABLE_H

typedef __UINT64_TYPE__ truesize_word;

/* A row is two words. Its kind is the first letter of its line in the list of names, because a compiler
 * takes as long over a constant as over a figure. */
enum truesize_row_kind {
    TRUESIZE_RECORD_ROW = 'r',   /* sizeof, _Alignof */
    TRUESIZE_MEMBER_ROW = 'm',   /* offsetof, sizeof */
    TRUESIZE_FLEXIBLE_ROW = 'f', /* offsetof, 0 */
    TRUESIZE_BITS_ROW = 'b'      /* where in the table a record with only this bit-field set lies, and its size */
};

/* The rows follow this directly, and the bit-field images follow them. */
struct truesize_table_head {
    char truesize_marker[24];
    truesize_word truesize_row_count;
};

/* For the record with number n, the generated file declares truesize_type_n and truesize_pointer_n. */
#define TRUESIZE_HEAD(rows) {"truesize table of rows", rows}
#define TRUESIZE_RECORD(n) sizeof(truesize_type_##n), TRUESIZE_ALIGN(truesize_type_##n)
#define TRUESIZE_MEMBER(n, name) __builtin_offsetof(truesize_type_##n, name), sizeof truesize_pointer_##n->name
#define TRUESIZE_FLEXIBLE(n, name) __builtin_offsetof(truesize_type_##n, name), 0
#define TRUESIZE_BITS(n, image) __builtin_offsetof(struct truesize_table, image), sizeof(truesize_type_##n)

#if defined(__cplusplus)
#define TRUESIZE_ALIGN(type) __alignof__(type)
#elif defined(__clang__)
#define TRUESIZE_ALIGN(type) __extension__ _Alignof(type)
#else
/* GCC's _Alignof leaves out what a wide vector adds, though a member gets it. */
#define TRUESIZE_ALIGN(type) (__alignof__(type) > __BIGGEST_ALIGNMENT__ ? __alignof__(type) : __extension__ _Alignof(type))
#endif

#ifdef __cplusplus
#define TRUESIZE_IMAGE(n, name) {.name = (__decltype(truesize_pointer_##n->name))-1}
#define TRUESIZE_EXPORT extern "C"
#else
#define TRUESIZE_IMAGE(n, name) {.name = -1}
#define TRUESIZE_EXPORT
#endif

#endif
