enum color { RED, GREEN = 5, NONE = -1 };
typedef int (*visit)(const struct node *, unsigned long, ...);
struct point { short x, y; };
struct node { node *next; point at[2]; color tint; unsigned seen : 1, : 7; visit each; };
struct shape { virtual ~shape(); virtual double area(float) const; };
struct circle : virtual shape { union { float radius; int raw; } size; };
