/* Ways of writing the same few things, each of which a reader of syntax trees can miss. */
#include <stdint.h>

#define FOUR 4
#define PACK_ONE _Pragma("pack(push, 1)")
#define PACK_END _Pragma("pack(pop)")
#define PAIR(name) struct name { char c; long long v; }
enum { WIDE = 32 };

#pragma pack(push, FOUR)
PAIR(by_macro_value);
#pragma pack(push, label, 2)
#pragma pack(push, 1)
#pragma pack(pop, label)
PAIR(after_labelled_pop);
#pragma pack(pop)
PACK_ONE PAIR(by_operator); PACK_END PAIR(same_line_unpacked);
#if 0
#pragma pack(1)
#endif
PAIR(not_packed);
struct pragma_in_body {
    char c;
#pragma pack(2)
    struct in_body { char c; int i; } inner;
    union { char u; long long w; };
#pragma pack()
    long long v;
};
#pragma pack(8)
struct capped_at_eight { char c; __int128 v; };
#pragma pack(16)
struct capped_at_sixteen { char c; int v __attribute__((aligned(64))); };
#pragma pack()
#ifndef _WIN32
#pragma options align=packed
PAIR(by_options_align);
#pragma options align=reset
#pragma ms_struct on
struct by_ms_pragma { char a : 1; int b : 1; };
#pragma ms_struct off
#endif
struct __attribute__((ms_struct)) by_ms_attribute { char a : 1; int b : 1; };

struct by_enum_constant { char c; char v __attribute__((aligned(WIDE))); };
struct by_expression { char c; char v __attribute__((__aligned__(2 * sizeof(long)))); };
struct by_type { char c; _Alignas(long double) char v; };
struct by_zero { char c; _Alignas(0) int v; };
struct by_hexadecimal { char c; _Alignas(0x10u) char v; };
struct repeated { char c; char v __attribute__((aligned(4), aligned(16), aligned(8))); };
struct __attribute__((aligned(32))) inherited;
struct inherited { char c; };
struct by_nameless_type { char c; char v __attribute__((aligned(sizeof(struct { int a[4]; })))); };
enum __attribute__((aligned(8))) aligned_enum { ALIGNED };
enum huge { HUGE_VALUE = 1LL << 40 };
struct enums { char c; enum aligned_enum a; enum huge h; };

typedef int lowered __attribute__((aligned(1)));
typedef lowered raised_again __attribute__((aligned(8)));
typedef int word __attribute__((mode(DI)));
typedef float three __attribute__((ext_vector_type(3)));
struct typedefs { char c; lowered a; char d; raised_again b; word w; three t; char e; lowered many[3]; };
struct through_typeof { char c; __typeof__(lowered) a; __typeof__(int64_t) b; __typeof__(struct repeated) r; };
typedef struct { char c; } over_aligned __attribute__((aligned(16)));
struct holds_over_aligned { char c; over_aligned o; char d; };

/* Tagless records that are reached only through something else */
typedef struct { char c; int i; } *only_a_pointer;
typedef struct { char c; short s; } *pointer_first, named_second;
typedef union { char c[3]; short s; } only_an_array[2];
extern struct { char c; double d; } only_a_variable;
struct points_at_tagless { struct { char c; int i; } *one, *other; const struct { int bit : 1; } fixed[2]; };

/* A member's name that is also a macro */
struct shadowed { union { int handler; long action; } u; int defined; };
#define handler u.handler
struct 名字 { char 甲; int 乙; };

/* Named before it is defined, and only the definition has the attributes. */
struct named_early;
typedef struct named_early named_early_t;
struct named_early { char c; int i; } __attribute__((packed, aligned(2)));
struct holds_named_early { char c; named_early_t early; };
