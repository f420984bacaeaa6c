// Grows a stochastic weed from rules in text and prints it, then grows a filament from rules in
// code.
#include <seedbed/lsystem.hpp>

#include <cstdio>

namespace sb = seedbed;
namespace ls = seedbed::lsystem;

namespace {

sb::Result<> print_weed() {
    const auto rules = ls::parse(R"(
        axiom: F
        angle: 28
        F -> F[+F]F[-F]F : 0.33
        F -> F[+F]F      : 0.33
        F -> F[-F]F      : 0.34)");
    SEEDBED_TRY(rules);
    const auto word = ls::make_word(*rules, {.seed = sb::Seed{"verge"}, .steps = 3});
    SEEDBED_TRY(word);
    const auto drawing = ls::make_drawing(*word, {.angle = rules->angle.value_or(90)});
    SEEDBED_TRY(drawing);

    std::printf("%s\n%zu segments, %.1f tall\n", ls::to_text(*word).c_str(),
                drawing->segments.size(), drawing->bounds.hi.y);
    return {};
}

struct Cell {
    int age = 0;
};

sb::Result<> print_filament() {
    std::vector<Cell> cells(1);
    const auto divide = [](const ls::Site<Cell>& site, ls::Successor<Cell>& next) {
        const int age = site.symbol().age;
        if (age < 2) {
            next.add(Cell{age + 1});
        } else {
            next.add({Cell{0}, Cell{1}});
        }
        return true;
    };
    SEEDBED_TRY(ls::grow(cells, divide, {.steps = 12}));

    for (const Cell& cell : cells) {
        std::printf("%d", cell.age);
    }
    std::puts("");
    return {};
}

} // namespace

int main() {
    const sb::Result<> printed = print_weed().and_then(print_filament);
    if (!printed) {
        std::puts(printed.error().message.c_str());
    }
    return printed ? 0 : 1;
}
