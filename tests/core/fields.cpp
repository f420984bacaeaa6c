#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/core.hpp>

#include <cmath>

namespace {

struct Leaf {
    float size = 0.1F;
    sb::Vec2 tilt{};
    sb::Winding winding{};

    static void describe(auto field) {
        field(&Leaf::size, {.name = "size", .lo = 0, .hi = 0.1});
        field(&Leaf::tilt, {.name = "tilt", .lo = -1});
        field(&Leaf::winding, {.name = "winding"});
    }
};

struct Twig {
    int most = 2;
    std::vector<Leaf> leaves = {{}, {}};

    static void describe(auto field) {
        field(&Twig::most, {.name = "most", .lo = 0, .hi = 1e6});
        field(&Twig::leaves, {.name = "leaves"});
    }

    [[nodiscard]] sb::Result<> validate_together() const {
        return leaves.size() > sb::to_size(most) ? sb::limit_exceeded("leaves are too many")
                                                 : sb::Result<>();
    }
};

struct Tree {
    Twig twig{};

    static void describe(auto field) { field(&Tree::twig, {.name = "twig"}); }
};

} // namespace

TEST_CASE("validation names the path of the first bad field") {
    Tree tree;
    REQUIRE_OK(sb::validate(tree));
    CHECK(support::warm_allocations([&] { sb::validate(tree).value(); }) == 0);

    tree.twig.most = 1;
    CHECK(outcome(sb::validate(tree)) == "twig.leaves are too many");
    CHECK(sb::validate(tree).error().code == sb::ErrorCode::limit_exceeded);
    tree.twig.leaves[1].winding = static_cast<sb::Winding>(2);
    CHECK(outcome(sb::validate(tree)) == "twig.leaves[1].winding is not one of its named choices");
    tree.twig.leaves[1].tilt.y = -1.5F;
    CHECK(outcome(sb::validate(tree)) == "twig.leaves[1].tilt[1] must be at least -1, not -1.5");
    tree.twig.leaves[0].size = std::nanf("");
    CHECK(outcome(sb::validate(tree)) == "twig.leaves[0].size must be a finite number");
    tree.twig.most = -3;
    CHECK(outcome(sb::validate(tree)) == "twig.most must be from 0 to 1000000, not -3");
}
