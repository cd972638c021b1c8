// Each struct with the name of a Quirk is one that GCC lays out by that rule.
#define ALIGNED(n) __attribute__((aligned(n)))

typedef short aligned_twice ALIGNED(8) ALIGNED(2);
struct last_aligned_wins { char c; aligned_twice x; };

enum ALIGNED(8) aligned_enum { A };
struct ignores_aligned_on_enum { char c; enum aligned_enum x; };

struct three { char c[3]; };
struct never_pads_atomic { char c; _Atomic(struct three) x; };

struct pair { int a, b; };
struct aligns_atomic_array_as_plain { char c; _Atomic(struct pair) x[2]; };

typedef int over_aligned ALIGNED(8);
struct aligns_bit_field_before_fitting { char c; over_aligned b : 3; };

typedef int under_aligned ALIGNED(1);
struct takes_whole_bit_field_for_integer { under_aligned b : 32; char c; };
