#include <cstdint>

struct Entry {
    virtual ~Entry();
    std::uint32_t key;
};

struct Node : Entry {
    char colour;
    Node *next;
};
