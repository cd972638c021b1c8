// The source of recording-v1-classes.txt. Its names are those that a figure can have.
struct Base { int k; };
struct Derived : Base { char c; };
template <class A, class B> struct Both { A first; B second; };
struct OfTemplate : Both<unsigned long, const char *> { char c; };
template <char C> struct Sign { char sign; };
struct OfSign : Sign<'='>, Sign<' '> { int i; };
struct Left : virtual Base { int left; };
struct Right : virtual Base { int right; };
struct Diamond : Left, Right { unsigned flag : 3; };
namespace 几何 { struct 点 { double 横; }; }
struct Größe : 几何::点 { int maß; };
namespace { struct Hidden { Hidden() {} short s; }; }
struct OfHidden : Hidden { int base; };
struct Plain { char c; int base; };
