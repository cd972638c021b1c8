// Each struct with the name of a Quirk is one that GCC lays out by that rule.
struct counter { _Atomic(long long) x; };
struct caps_members_by_machine_mode { char c; struct counter a; };
