struct wanted { int a; };
struct unwanted { int a; };
int chosen(void);
int other(void);
