// Each struct with the name of a Quirk is one that GCC lays out by that rule.
struct ZeroWidth { long long : 0; };
struct Derived : ZeroWidth {};
struct empty_class_aligns_only_by_attribute { char c; Derived d; };
