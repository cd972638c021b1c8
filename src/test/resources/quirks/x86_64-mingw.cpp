// Each struct with the name of a Quirk is one that GCC lays out by that rule.
#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))

typedef int under_aligned ALIGNED(1);
struct ms_struct_uses_preferred_alignment { char c; under_aligned x; };

struct PACKED ms_struct_packs_bit_fields { char c; int x : 3; int y : 20; char d; };

union PACKED wide { long long b : 33; };
struct ms_struct_union_takes_only_the_bits { char c; wide u; };

struct PACKED ms_struct_aligns_from_last_used_bit { char c; int b : 8; short s ALIGNED(2); };

struct Data { int v; };
struct ms_struct_pads_unit_before_virtual_base : virtual Data { int b : 1; };
