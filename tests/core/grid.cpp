#include "support/catch.hpp"

#include <seedbed/core.hpp>

#include <cmath>
#include <numeric>

TEST_CASE("grids are stored x fastest, and views see parts of them") {
    sb::Grid3<int> grid({4, 3, 2});
    std::iota(grid.begin(), grid.end(), 0);
    CHECK(grid.size() == 24);
    CHECK(grid(1, 2, 1) == 21);

    const sb::View3<const int> part = grid.view().part({1, 1, 0}, {2, 2, 2});
    CHECK(part(1, 1, 1) == 22);
    CHECK(part.row(1, 0) == &grid(1, 2, 0));
    CHECK_FALSE(part.contains({2, 0, 0}));

    const sb::View2<int> upside_down(&grid(0, 2, 0), {4, 3}, {-4});
    CHECK(upside_down(3, 2) == 3);
}

TEST_CASE("sizes that cannot hold cells are refused by name") {
    CHECK(sb::cell_count(sb::Extent3{INT32_MAX, INT32_MAX, INT32_MAX}) == SIZE_MAX);
    CHECK_ERROR("mask has no cells: its size is -2x5",
                sb::require_cells(sb::Grid2<int>({-2, 5}).view(), "mask"));
    CHECK_ERROR("mask is 2x5, but must be 5x2",
                sb::require_extent(sb::Grid2<int>({2, 5}).view(), "mask", {5, 2}));
}

TEST_CASE("tiles cover every cell once") {
    for (int width = 1; width < 200; width += 7) {
        sb::Grid2<int> visits({width, 200 - width});
        const sb::Tiling<2> tiling(visits.extent(), {48, 33}, 16);
        REQUIRE((tiling.largest()[0] <= 48 && tiling.largest()[1] <= 33));
        for (std::size_t i = 0; i < tiling.size(); ++i) {
            const auto [corner, extent] = tiling[i];
            REQUIRE(corner[0] % 16 == 0);
            for (int cell = 0; cell < extent[0] * extent[1]; ++cell) {
                ++visits(corner[0] + cell % extent[0], corner[1] + cell / extent[0]);
            }
        }
        REQUIRE(visits == sb::Grid2<int>(visits.extent(), 1));
    }
}

TEST_CASE("a strided array reads and writes a member of the host's vertices") {
    struct Vertex {
        char tag;
        float x, y, z;
    };
    std::array<Vertex, 2> vertices = {{{'a', 1, -2, 3}, {'b', 0, 0, 0}}};
    sb::Strided<sb::Vec3>(&vertices[0].x, 2, sizeof(Vertex)).set(1, {-4, 5, 6});
    const sb::Bounds bounds = sb::bounds_of({&vertices[0].x, 2, sizeof(Vertex)});
    CHECK((bounds.lo == sb::Vec3(-4, -2, 3) && bounds.hi == sb::Vec3(1, 5, 6)));
    CHECK(vertices[1].tag == 'b');
    CHECK(sb::bounds_of({}).empty());
}

TEST_CASE("a damaged mesh is refused") {
    sb::Mesh mesh;
    mesh.positions.resize(3, sb::Vec3(0));
    mesh.indices = {0, 1, 2};
    REQUIRE_OK(sb::validate(mesh));
    mesh.indices[2] = 3;
    CHECK_ERROR("indices[2] is 3", sb::validate(mesh));
    mesh.indices.pop_back();
    CHECK_ERROR("not three per triangle", sb::validate(mesh));
    mesh.colors.resize(1);
    CHECK_ERROR("1 colors for 3 positions", sb::validate(mesh));
    mesh.positions[1].y = std::nanf("");
    CHECK_ERROR("positions[1] is not finite", sb::validate(mesh));
}
