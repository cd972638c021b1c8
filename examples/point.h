struct point {
    char tag;
    long x;
    short y;
};
