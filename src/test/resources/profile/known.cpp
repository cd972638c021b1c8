// A heap that is known by construction, with many types of 32 bytes.
#include <list>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace geo {
struct Shape { virtual ~Shape() {} long id = 0; };
struct Circle : Shape { double x = 0, radius = 1; };
struct Square : Shape { double y = 0, side = 1; };
}
struct Element { long parts[4]; };
struct Listed { long parts[4]; };
struct Mapped { long parts[4]; };
struct Hashed { long parts[4]; };
struct Shared { long parts[4]; };
struct Unique { long parts[4]; };
struct Counted { ~Counted() { parts[0] = 0; } volatile long parts[4]; };
template <class T> struct Box { T parts[4]; };
struct alignas(64) Line { char bytes[64]; };

void *volatile kept[3];
Counted *counted;
Box<long> *longs;
Box<double> *doubles;
Line *line;

int main() {
    std::vector<std::unique_ptr<geo::Shape>> shapes;
    for (int i = 0; i < 10; i++) shapes.emplace_back(new geo::Circle);
    for (int i = 0; i < 20; i++) shapes.emplace_back(new geo::Square());
    std::vector<Element> elements(30);
    std::list<Listed> listed(40);
    std::map<int, Mapped> mapped;
    for (int i = 0; i < 50; i++) mapped[i];
    std::unordered_map<int, Hashed> hashed;
    for (int i = 0; i < 60; i++) hashed[i];
    std::vector<std::shared_ptr<Shared>> shared;
    for (int i = 0; i < 70; i++) shared.push_back(std::make_shared<Shared>());
    std::vector<std::unique_ptr<Unique>> unique;
    for (int i = 0; i < 80; i++) unique.push_back(std::make_unique<Unique>());
    std::string text(31, 'x');
    kept[0] = elements.data();
    kept[1] = &text[0];
    counted = new Counted[90];
    longs = new Box<long>{{1, 2, 3, 4}};
    doubles = new Box<double>[2];
    line = new Line;
    // This makes the peak come after the vectors have stopped growing.
    kept[2] = new char[100000];
}
