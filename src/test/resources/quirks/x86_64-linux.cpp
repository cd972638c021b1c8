// Each struct with the name of a Quirk is one that GCC lays out by that rule.
#define PACKED __attribute__((packed))

struct Empty {};
struct AlsoEmpty : Empty {};
struct NoPod { NoPod(); long l; char c; };

struct empty_member_keeps_bit_field_run { int a : 3; [[no_unique_address]] Empty e; int b : 3; };

struct Overlapping { [[no_unique_address]] Empty e; long l; char c; };
struct overlapping_member_ends_pod : Overlapping { char d; };

class PrivateFiller { int : 3; public: long l; char c; };
struct non_public_unnamed_bit_field_ends_pod : PrivateFiller { char d; };

struct NoAggregate { explicit NoAggregate() = default; int i; char c; };
struct only_aggregate_is_pod : NoAggregate { char d; };

struct EndsInEmpty : Empty, virtual AlsoEmpty { long l; };
struct overlapping_member_keeps_empty_parts { [[no_unique_address]] EndsInEmpty m; long a : 64; };

struct EndsInEmptyPod : AlsoEmpty, virtual Empty { long l; };
struct overlooks_virtual_bases_in_lent_padding { [[no_unique_address]] EndsInEmptyPod m; Empty e; };

struct PACKED never_packs_reference_or_non_pod_array { char c; int &r; };

struct PACKED HoldsNoPod { NoPod n; };
struct PACKED unpacked_member_unpacks_class { char c; HoldsNoPod h; };

struct Displaced : Empty { virtual void f(); [[no_unique_address]] Empty e; };
struct nearly_empty_despite_displaced_member : virtual Displaced { int i; };

// What g++ overlooks in lent padding depends on the largest empty class so far, so the larger ones come last.
struct alignas(4) AlignedEmpty {};
struct StartsEmpty : AlignedEmpty { char c; };

#pragma pack(push, 1)
struct may_end_inside_lent_padding { [[no_unique_address]] NoPod p; };
struct never_packs_empty_class { char c; [[no_unique_address]] AlignedEmpty a; };
struct retries_at_unpacked_alignment : AlignedEmpty { StartsEmpty s; };
#pragma pack(pop)
