/* What GeneratedBindings measures. The functions are the C library's. */
struct sample {
    char tag;
    int count;
    double weight;
    const char *name;
};

int abs(int value);
char *strchr(const char *text, int character);
