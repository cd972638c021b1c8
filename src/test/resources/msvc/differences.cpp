// Each group has the construct of the report that it names, beside like types on which clang and MSVC agree.
struct Empty {};
struct Other {};

// llvm/llvm-project#143245 and #159531
struct Owner { [[msvc::no_unique_address]] Empty e; };
struct InBase : Owner { char c; };
struct HoldsInBase { int i; InBase inner[2]; };
struct Alone { int i; [[msvc::no_unique_address]] Empty e; };
struct Standard { [[no_unique_address]] Empty e; };
struct FromStandard : Standard { char c; };

// llvm/llvm-project#136685
struct Nested { [[msvc::no_unique_address]] Owner owner; Other other; };

// microsoft/STL#4411
struct __declspec(empty_bases) BesideBase : Empty { char c; [[msvc::no_unique_address]] Other other; };

// llvm/llvm-project#210174 and #210461
struct alignas(16) Wide { virtual ~Wide() {} long long a, b; };
struct Middle : Wide {};
struct Top : Middle {};
struct Link { void *next; };
struct AfterPadding : Top, Link { void *last; };
struct AfterWide : Wide { void *last; };
struct AlignedMember { alignas(16) int i; };
struct AfterAlignedMember : AlignedMember { int j; };

// llvm/llvm-project#134694
typedef float Floats __attribute__((vector_size(16), aligned(16)));
template <class T> struct Box { T value; };
struct Unpacked { Box<Floats> box; };
#pragma pack(push, 8)
struct PackedDirect { Floats value; };
struct PackedBox { Box<Floats> box; };
#pragma pack(pop)
