struct __attribute__((packed)) frame {
    char kind;
    int flags : 3;
    int length : 20;
    char end;
};
