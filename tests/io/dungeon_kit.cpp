// The example dungeon kit keeps to the sizes that examples/assets/README.md promises.
#include "io/models.hpp"

namespace {

/// Whether every edge is walked as often one way as the other, around a positive volume.
bool is_closed_and_outward(const sb::Model& model) {
    std::map<std::array<double, 6>, int> walks;
    double volume = 0;
    for (std::size_t t = 0; t < model.mesh.triangle_count(); ++t) {
        const auto corners = corners_of(model, t);
        volume += sb::math::dot(corners[0], sb::math::cross(corners[1], corners[2]));
        for (std::size_t k = 0; k < 3; ++k) {
            const sb::Point& a = corners[k];
            const sb::Point& b = corners[(k + 1) % 3];
            ++walks[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --walks[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return volume > 0 && std::all_of(walks.begin(), walks.end(),
                                     [](const auto& edge) { return edge.second == 0; });
}

} // namespace

TEST_CASE("the dungeon kit is closed, and each piece fits its cells") {
    const std::map<std::string, sb::Vec2> larger_props = {
        {"table", {2, 1}}, {"altar", {2, 1}},       {"bookshelf", {2, 1}}, {"weapon_rack", {2, 1}},
        {"bed", {1, 2}},   {"sarcophagus", {1, 2}}, {"rug", {3, 2}}};
    io::ModelReader reader;
    int pieces = 0;
    for (const auto& entry : fs::directory_iterator(SEEDBED_ASSETS "/dungeon")) {
        if (entry.path().extension() != ".obj") {
            continue;
        }
        const std::string name = entry.path().stem().string();
        INFO(name);
        ++pieces;
        const sb::Model model = *reader.read(entry.path());
        CHECK(reader.warnings().empty());
        CHECK(is_closed_and_outward(model));
        const auto [lo, hi] = sb::bounds_of(model.mesh.positions);
        if (name.starts_with("floor")) {
            CHECK((lo == sb::Vec3(-0.5F, -0.15F, -0.5F) && hi == sb::Vec3(0.5F, 0, 0.5F)));
            CHECK(model.mesh.triangle_count() <= 60);
        } else if (name.starts_with("wall") || name == "doorway" || name == "fence") {
            CHECK((lo == sb::Vec3(-1, 0, -hi.z) && hi.x == 1 && (hi.y == 1.8F || name == "fence")));
        } else {
            const sb::Vec2 cells =
                larger_props.contains(name) ? larger_props.at(name) : sb::Vec2(1);
            CHECK(lo.y == 0);
            CHECK(2 * sb::larger(-lo.x, hi.x) <= cells.x);
            CHECK(2 * sb::larger(-lo.z, hi.z) <= cells.y);
        }
    }
    CHECK(pieces == 42);
}
