// Smooth and blocky meshes: closed across sections and levels, and equal to plain oracles.
#include "world/meshing.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <map>
#include <string>

namespace meshing {
namespace {

using Point = std::array<double, 3>;

Point in_world(const sb::Extent3& section, const sb::Vec3& local) {
    return {16.0 * section[0] + local.x, 16.0 * section[1] + local.y, 16.0 * section[2] + local.z};
}

/// The meshes of a block, welded where positions are equal.
struct Welded {
    std::map<Point, std::size_t> numbers;
    std::vector<sb::Vec3> normals;
    std::vector<std::uint16_t> materials;
    /// Each side of each triangle: its two ends.
    std::vector<std::uint64_t> sides;
    std::size_t shared = 0;
    std::size_t unlike = 0;
    std::size_t flat = 0;
    std::size_t sections = 0;
    double volume = 0;

    Welded(const Block& block, const world::SectionMesher& mesher) {
        sb::Context ctx;
        block.for_each_mesh(mesher, ctx,
                            [&](const sb::Extent3& at, const world::SectionMesh& made) {
                                sb::validate(made.mesh).value();
                                sections += made.empty() ? 0U : 1U;
                                add(at, made);
                            });
        std::sort(sides.begin(), sides.end());
    }

    void add(const sb::Extent3& at, const world::SectionMesh& made) {
        const sb::Mesh& mesh = made.mesh;
        std::vector<std::uint64_t> welded;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const auto [found, fresh] =
                numbers.emplace(in_world(at, mesh.positions[i]), numbers.size());
            welded.push_back(found->second);
            if (fresh) {
                normals.push_back(mesh.normals[i]);
                materials.push_back(made.materials[i]);
            }
            shared += fresh ? 0U : 1U;
            unlike += normals[found->second] != mesh.normals[i] ||
                              materials[found->second] != made.materials[i]
                          ? 1U
                          : 0U;
        }
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const std::uint32_t* corner = &mesh.indices[i];
            for (std::size_t k = 0; k < 3; ++k) {
                sides.push_back(welded[corner[k]] << 32U | welded[corner[(k + 1) % 3]]);
            }
            const sb::Vec3& a = mesh.positions[corner[0]];
            const sb::Vec3 area =
                sb::math::cross(mesh.positions[corner[1]] - a, mesh.positions[corner[2]] - a);
            const Point p = in_world(at, a);
            flat += area == sb::Vec3(0) ? 1U : 0U;
            volume += (p[0] * area.x + p[1] * area.y + p[2] * area.z) / 6;
        }
    }

    /// Whether each edge is used as often in one direction as in the other.
    [[nodiscard]] bool closed() const {
        std::vector<std::uint64_t> reversed = sides;
        for (std::uint64_t& side : reversed) {
            side = std::rotl(side, 32);
        }
        std::sort(reversed.begin(), reversed.end());
        return reversed == sides;
    }

    void require_sound() const {
        REQUIRE(closed());
        REQUIRE(std::adjacent_find(sides.begin(), sides.end()) == sides.end());
        REQUIRE(unlike == 0);
        REQUIRE(flat == 0);
    }

    [[nodiscard]] std::ptrdiff_t euler_characteristic() const {
        return std::ssize(numbers) - std::ssize(sides) / 6;
    }
};

std::uint32_t scramble(int seed, const sb::Extent3& at) {
    std::uint32_t bits = 0x9E37'79B9U * static_cast<std::uint32_t>(seed + 1);
    for (const int coordinate : at) {
        bits = (bits ^ static_cast<std::uint32_t>(coordinate)) * 0x85EB'CA6BU;
        bits = (bits ^ bits >> 15U) * 0xC2B2'AE35U;
    }
    return bits >> 8U;
}

void scramble_levels(Block& block, int seed) {
    for_each_cell({}, block.levels.extent(), [&](const sb::Extent3& at) {
        block.levels.view()[at] =
            static_cast<std::uint8_t>(scramble(-seed - 2, at) % (world::max_level + 1));
    });
}

/// Blobs of 1 to 4 voxels, sparse or dense by the seed, of every type.
Sample rubble(int seed, const sb::Extent3& at) {
    const int size = 1 + seed % 4;
    const std::uint32_t blob = scramble(seed, {at[0] / size, at[1] / size, at[2] / size});
    const auto depth = static_cast<int>(scramble(seed, at) % 128 * (seed % 5 == 0 ? 0 : 1));
    if (blob % 16 < 2 + 5 * static_cast<unsigned>(seed % 3)) {
        return {blob / 16 % 8 == 0 ? dirt : rock, static_cast<world::Density>(-1 - depth)};
    }
    return {air, static_cast<world::Density>(depth)};
}

double from_corner(const sb::Extent3& at, double x, double y, double z) {
    return std::hypot(at[0] + 0.5 - 16 - x, at[1] + 0.5 - 16 - y, at[2] + 0.5 - 16 - z);
}

const world::Mesher smooth(layout(true));
const world::Mesher blocky(layout(false));

TEST_CASE("a sphere on the corner of eight sections stays closed when dug and made coarser") {
    Block block({2, 2, 2},
                [](const sb::Extent3& at) { return at_distance(from_corner(at, 0, 0, 0) - 5.3); });
    const Welded whole(block, smooth);
    whole.require_sound();
    CHECK(whole.sections == 8);
    CHECK(whole.shared > 60);
    CHECK(whole.euler_characteristic() == 2);
    CHECK(whole.volume == Approx(4.18879 * 5.3 * 5.3 * 5.3).epsilon(0.03));

    Block dug({2, 2, 2}, [](const sb::Extent3& at) {
        return at_distance(
            std::max(from_corner(at, 0, 0, 0) - 5.3, 2.5 - from_corner(at, 0, 0, 0)));
    });
    CHECK(Welded(dug, smooth).euler_characteristic() == 4);
    world::SectionMesh before;
    world::SectionMesh after;
    for_each_cell({}, {2, 2, 2}, [&](const sb::Extent3& at) {
        REQUIRE(smooth.mesh(before, block.around(at)));
        REQUIRE(smooth.mesh(after, dug.around(at)));
        CHECK(before != after);
        for (std::uint8_t level = 1; level <= world::max_level; ++level) {
            dug.levels.view()[at] = level;
            const Welded mixed(dug, smooth);
            mixed.require_sound();
            CHECK(mixed.shared > 60);
        }
        dug.levels.view()[at] = 0;
    });
}

TEST_CASE("smooth meshes of random fields at random levels make a closed surface") {
    for (int seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Block block({2, 2, 2}, [&](const sb::Extent3& at) { return rubble(seed, at); });
        scramble_levels(block, seed);
        const Welded welded(block, smooth);
        welded.require_sound();
        CHECK(welded.volume > 0);
    }
}

TEST_CASE("every smooth level lies on the true surface, with its normal and material") {
    const Block block({2, 2, 2}, [](const sb::Extent3& at) {
        const double distance = from_corner(at, 0.3, 0.1, 0) - 12.2;
        return at_distance(distance, distance > -1.1 ? grass : rock);
    });
    std::size_t finer_triangles = SIZE_MAX;
    for (std::uint8_t level = 0; level <= world::max_level; ++level) {
        world::Neighborhood around = block.around({1, 1, 1});
        around.levels.fill(level);
        world::SectionMesh made;
        REQUIRE(smooth.mesh(made, around));
        for (std::size_t i = 0; i < made.materials.size(); ++i) {
            const sb::Vec3 outward = made.mesh.positions[i] - sb::Vec3(0.3F, 0.1F, 0);
            REQUIRE(sb::math::length(outward) == Approx(12.2).margin(0.04));
            REQUIRE(sb::math::dot(sb::math::normalize(outward), made.mesh.normals[i]) > 0.999F);
            REQUIRE(made.materials[i] == grass);
            REQUIRE(made.mesh.colors[i] == sb::to_linear(layout(true).definitions[grass].color));
        }
        CHECK(made.mesh.triangle_count() > 0);
        CHECK(made.mesh.triangle_count() < finer_triangles / 2);
        finer_triangles = made.mesh.triangle_count();
    }
}

TEST_CASE("a smooth vertex has the material of its edge's solid end") {
    const auto sample = [](const sb::Extent3& at) {
        Sample found = rubble(1, at);
        found.type = found.type == air ? 0 : static_cast<std::uint16_t>(rock + scramble(9, at) % 4);
        return found;
    };
    world::Neighborhood around = Block({2, 2, 2}, sample).around({});
    for (std::uint8_t level = 0; level <= 2; ++level) {
        around.levels.fill(level);
        world::SectionMesh made;
        REQUIRE(smooth.mesh(made, around));
        std::vector<std::uint16_t> expected;
        for (const sb::Vec3& position : made.mesh.positions) {
            const auto end = [&](float shift) {
                return sample({int(position.x + shift), int(position.y + shift),
                               int(position.z + shift)})
                    .type;
            };
            expected.push_back(std::max(end(-0.5F), end(0.4999F)));
        }
        CHECK(expected.size() > 50);
        CHECK((made.materials == expected));
    }
}

TEST_CASE("blended colours change only near a border, and agree across seams and levels") {
    Block block({2, 2, 2}, [](const sb::Extent3& at) {
        const double distance = from_corner(at, 0, 0, 0) - 12.2;
        return at_distance(distance, distance < -1.1 ? rock : at[0] + at[2] < 31 ? sand : grass);
    });
    block.levels(0, 1, 1) = 2;
    const world::Mesher blending(layout(true), {.blend = true});
    std::map<Point, sb::Color> seen;
    int mixed = 0;
    sb::Context ctx;
    block.for_each_mesh(blending, ctx, [&](const sb::Extent3& at, const world::SectionMesh& made) {
        world::SectionMesh crisp;
        REQUIRE(smooth.mesh(crisp, block.around(at)));
        for (std::size_t i = 0; i < made.materials.size(); ++i) {
            const Point point = in_world(at, made.mesh.positions[i]);
            const sb::Color color = made.mesh.colors[i];
            REQUIRE(seen.emplace(point, color).first->second == color);
            if (color != crisp.mesh.colors[i]) {
                REQUIRE(std::abs(point[0] + point[2] - 31.5) < 3);
                ++mixed;
            }
        }
    });
    CHECK(mixed > 100);
}

TEST_CASE("states change no mesh, even where they are too many for a palette") {
    const Block plain({3, 3, 3}, hills);
    const Block worn({3, 3, 3}, [](const sb::Extent3& at) {
        Sample sample = hills(at);
        sample.state = static_cast<std::uint16_t>(scramble(0, at) % (at[0] < 32 ? 1000 : 20));
        return sample;
    });
    for (const world::Mesher* mesher : {&smooth, &blocky}) {
        for_each_cell({0, 1, 0}, {3, 2, 3}, [&](const sb::Extent3& at) {
            world::SectionMesh expected;
            world::SectionMesh made;
            REQUIRE(mesher->mesh(expected, plain.around(at)));
            REQUIRE(mesher->mesh(made, worn.around(at)));
            CHECK((made == expected));
        });
    }
}

/// The faces that a blocky mesh covers, with the occlusion that its rectangles give them.
void add_covered(std::vector<Face>& out, const sb::Extent3& section,
                 const world::SectionMesh& made) {
    for (std::size_t first = 0; first < made.materials.size(); first += 4) {
        const sb::Vec3 normal = made.mesh.normals[first];
        const int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
        const Point from = in_world(section, made.mesh.positions[first]);
        const Point to = in_world(section, made.mesh.positions[first + 3]);
        sb::Extent3 lo = {int(from[0]), int(from[1]), int(from[2])};
        sb::Extent3 hi = {int(to[0]), int(to[1]), int(to[2])};
        normal[axis] > 0 ? --lo[sb::to_size(axis)] : ++hi[sb::to_size(axis)];
        const std::size_t u = axis == 0 ? 1 : 0;
        const std::size_t v = axis == 2 ? 1 : 2;
        for_each_cell(lo, hi, [&](const sb::Extent3& at) {
            Face face = {at[0], at[1], at[2], 2 * axis + (normal[axis] > 0), made.materials[first]};
            for (int corner = 0; corner < 4; ++corner) {
                const double s = double(at[u] + corner % 2 - lo[u]) / (hi[u] - lo[u]);
                const double t = double(at[v] + (corner >> 1) - lo[v]) / (hi[v] - lo[v]);
                const std::uint8_t* dark = &made.occlusion[first];
                const double blend = std::lerp(std::lerp(1.0 * dark[0], 1.0 * dark[1], s),
                                               std::lerp(1.0 * dark[2], 1.0 * dark[3], s), t);
                face[sb::to_size(5 + corner)] = blend == std::floor(blend) ? int(blend) : -1;
            }
            out.push_back(face);
        });
    }
}

/// The type of a voxel, or of the centre of the coarse block that holds it.
int block_type(const Block& block, const sb::Extent3& at) {
    const sb::Extent3 section = {at[0] >> 4, at[1] >> 4, at[2] >> 4};
    const int size = 1 << block.level(section);
    const auto center = [&](std::size_t axis) { return (at[axis] & -size) + size / 2; };
    const std::size_t index = world::voxel_index({center(0), center(1), center(2)});
    return block.sections.view().contains(section)
               ? block.sections.view()[section].voxel(index).type
               : 0;
}

TEST_CASE("greedy faces cover what plain faces do, with the same materials and occlusion") {
    for (int seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        Block block({2, 2, 2}, [&](const sb::Extent3& at) {
            const std::uint32_t patch = scramble(seed, {at[0] / 5, at[1] / 3, at[2] / 7}) % 8;
            const Sample sample = seed % 5 == 4 ? hills(at) : rubble(seed, at);
            // Coarse blocks take the material above them, which the plain faces do not know of.
            const bool plain = seed >= 5 && sample.type != air && sample.type != water;
            return Sample{plain                                            ? std::uint16_t{rock}
                          : sample.type == air && patch >= 5 && patch <= 6 ? std::uint16_t(patch)
                                                                           : sample.type};
        });
        if (seed >= 5) {
            scramble_levels(block, seed);
        }
        std::vector<Face> expected;
        std::vector<Face> covered;
        sb::Context ctx;
        block.for_each_mesh(
            blocky, ctx, [&](const sb::Extent3& at, const world::SectionMesh& made) {
                const sb::Extent3 lo = {16 * at[0], 16 * at[1], 16 * at[2]};
                plain_faces(expected, lo, {lo[0] + 16, lo[1] + 16, lo[2] + 16},
                            block.level(at) == 0,
                            [&](const sb::Extent3& voxel) { return block_type(block, voxel); });
                add_covered(covered, at, made);
            });
        std::sort(expected.begin(), expected.end());
        std::sort(covered.begin(), covered.end());
        REQUIRE(covered.size() == expected.size());
        REQUIRE((covered == expected));
    }
}

TEST_CASE("without T-junctions, blocky meshes at random levels meet edge for edge") {
    const world::Mesher laced(layout(false), {.t_junctions = false});
    for (int seed = 1; seed < 4; ++seed) {
        Block block({2, 2, 2}, [&](const sb::Extent3& at) { return rubble(seed, at); });
        scramble_levels(block, seed);
        int filled = 0;
        for_each_cell({}, {32, 32, 32},
                      [&](const sb::Extent3& at) { filled += block_type(block, at) != air; });
        const Welded welded(block, laced);
        CHECK(welded.closed());
        CHECK(welded.flat == 0);
        CHECK(welded.volume == Approx(filled));
        CHECK(Welded(block, blocky).volume == Approx(filled));
    }
}

TEST_CASE("a blocky face is split between its lighter corners, and a plain is one rectangle") {
    const Block block({1, 1, 1}, [](const sb::Extent3& at) {
        return Sample{at[1] == 0 || at == sb::Extent3{8, 1, 8} ? rock : air};
    });
    world::SectionMesh made;
    REQUIRE(blocky.mesh(made, block.around({})));
    int lone_corners = 0;
    for (std::size_t quad = 0; quad < made.materials.size() / 4; ++quad) {
        const std::uint8_t* dark = &made.occlusion[4 * quad];
        if (dark[0] + dark[1] + dark[2] + dark[3] == 1) {
            const std::uint32_t* corners = &made.mesh.indices[6 * quad];
            const auto is_dark = [&](std::uint32_t vertex) { return made.occlusion[vertex] == 1; };
            CHECK(std::count_if(corners, corners + 6, is_dark) == 1);
            const std::uint32_t vertex = *std::find_if(corners, corners + 6, is_dark);
            CHECK(made.mesh.colors[vertex].g ==
                  Approx(made.mesh.colors[vertex ^ 1U].g * (1 - 0.65 / 3)));
            ++lone_corners;
        }
    }
    CHECK(lone_corners == 4);

    const Block plain({3, 1, 3}, [](const sb::Extent3& at) {
        return Sample{at[1] > 8 ? air : at[1] == 8 ? grass : rock};
    });
    Block floored = plain;
    floored.on_floor = true;
    for (std::uint8_t level = 0; level <= world::max_level; ++level) {
        world::Neighborhood around = floored.around({1, 0, 1});
        around.levels.fill(level);
        REQUIRE(blocky.mesh(made, around));
        CHECK(made.mesh.triangle_count() == 2);
        CHECK(made.materials == std::vector<std::uint16_t>(4, grass));
    }
}

TEST_CASE("a pit down to the world's floor has a bottom, and a peak at its ceiling a top") {
    Block block({3, 1, 3}, [](const sb::Extent3& at) {
        return at_distance(20 - std::hypot(at[0] - 24, at[2] - 24), rock);
    });
    block.on_floor = true;
    for (const world::Mesher* mesher : {&smooth, &blocky}) {
        for (std::uint8_t level = 0; level <= world::max_level; ++level) {
            for_each_cell({}, {3, 1, 3}, [&](const sb::Extent3& at) {
                world::Neighborhood around = block.around(at);
                around.levels.fill(level);
                world::SectionMesh made;
                REQUIRE(mesher->mesh(made, around));
                // Seen from above, the ground covers the whole section once.
                double cover = 0;
                for (std::size_t i = 0; i < made.mesh.indices.size(); i += 3) {
                    const auto corner = [&](std::size_t k) {
                        return made.mesh.positions[made.mesh.indices[i + k]];
                    };
                    cover += sb::math::cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
                }
                CHECK(cover == Approx(256));
                CHECK(std::count(made.materials.begin(), made.materials.end(), air) == 0);
            });
        }
    }
}

TEST_CASE("in a smooth world, water comes last, lies level, and reaches into the shore") {
    // The shore is at x = 15.9, and the last sample of water in the section before it.
    const Block block({3, 1, 3}, [](const sb::Extent3& at) {
        return at_distance(at[1] - 8 - (at[0] - 15.4) / 4, sand, at[1] <= 8 ? water : air);
    });
    for (const int x : {0, 1}) {
        world::Neighborhood around = block.around({x, 0, 1});
        if (x == 0) {
            for_each_cell({0, -1, -1}, {1, 2, 2}, [&](const sb::Extent3& step) {
                around.sections[world::neighbor_index(-1, step[1], step[2])] =
                    world::Section({water, 0});
            });
        }
        world::SectionMesh made;
        REQUIRE(smooth.mesh(made, around));
        REQUIRE(made.translucent_triangles == 2);
        CHECK(made.occlusion.empty());
        const std::size_t first = made.materials.size() - 4;
        CHECK(made.mesh.indices[made.mesh.indices.size() - 6] == first);
        CHECK(made.materials[first] == water);
        CHECK(made.mesh.positions[first] == sb::Vec3(0, 8.5F, 0));
        CHECK(made.mesh.positions[first + 3] == sb::Vec3(x == 0 ? 16 : 1, 8.5F, 16));
    }
}

TEST_CASE("a sea bed has no water faces, until a bubble anywhere beside it opens a top") {
    const auto sea = [](const sb::Extent3& at) { return at_distance(at[1] - 40.5, sand, water); };
    const auto faces = [](const auto& sample) {
        world::SectionMesh made;
        REQUIRE(smooth.mesh(made, Block({3, 4, 3}, sample).around({1, 1, 1})));
        return made.translucent_triangles;
    };
    CHECK(faces(sea) == 0);
    for (const sb::Extent3& well : {sb::Extent3{15, 31, 15}, {32, 31, 20}, {32, 20, 32}}) {
        CHECK(faces([&](const sb::Extent3& at) {
                  const sb::Extent3 under = {at[0], at[1] - 1, at[2]};
                  return at == well ? Sample{water} : under == well ? Sample{air} : sea(at);
              }) == 2);
    }
}

TEST_CASE("a mesh depends on no voxel outside the box that the mesher says it reads") {
    for (int seed = 0; seed < 8; ++seed) {
        const world::Mesher& mesher = seed % 2 == 0 ? smooth : blocky;
        const auto wet = [&](int field, const sb::Extent3& at) {
            const Sample sample = rubble(field, at);
            return sample.type == air && scramble(field, at) % 3 == 0
                       ? Sample{water, sample.density}
                       : sample;
        };
        Block block({3, 3, 3}, [&](const sb::Extent3& at) { return wet(seed, at); });
        if (seed > 1) {
            scramble_levels(block, seed);
        }
        const world::VoxelBox box = mesher.reads(block.around({1, 1, 1}).levels);
        Block changed({3, 3, 3}, [&](const sb::Extent3& at) {
            return wet(box.contains({at[0] - 16, at[1] - 16, at[2] - 16}) ? seed : seed + 1, at);
        });
        changed.levels = block.levels;
        world::SectionMesh expected;
        world::SectionMesh made;
        REQUIRE(mesher.mesh(expected, block.around({1, 1, 1})));
        REQUIRE(mesher.mesh(made, changed.around({1, 1, 1})));
        CHECK((made == expected));
    }
}

TEST_CASE("meshes are the same in every context, and a warm one allocates nothing") {
    Block block({3, 3, 3}, hills);
    for (const world::Mesher* mesher : {&smooth, &blocky}) {
        for (std::uint8_t level = 0; level <= world::max_level; ++level) {
            block.levels(1, 1, 1) = level;
            const world::Neighborhood around = block.around({1, 1, 1});
            world::SectionMesh expected;
            REQUIRE(mesher->mesh(expected, around));
            REQUIRE_FALSE(expected.empty());
            support::for_each_context([&](sb::Context& ctx) {
                world::SectionMesh made;
                CHECK(support::warm_allocations([&] { mesher->mesh(made, around, ctx).value(); }) ==
                      0);
                CHECK((made == expected));
                REQUIRE(mesher->mesh(made, block.around({1, 4, 1}), ctx));
                CHECK((made == world::SectionMesh()));
            });
        }
    }
}

TEST_CASE("the mesher's options turn triangles over and leave colours out") {
    Block block({2, 2, 2}, [](const sb::Extent3& at) { return rubble(3, at); });
    scramble_levels(block, 1);
    for (const bool is_smooth : {true, false}) {
        const world::Mesher turned(
            layout(is_smooth),
            {.colors = false, .occlusion = 0, .winding = sb::Winding::clockwise});
        CHECK(Welded(block, turned).volume ==
              Approx(-Welded(block, is_smooth ? smooth : blocky).volume));
        world::SectionMesh made;
        REQUIRE(turned.mesh(made, block.around({})));
        CHECK(made.mesh.colors.empty());
        CHECK(std::count(made.occlusion.begin(), made.occlusion.end(), 0) ==
              std::ssize(made.occlusion));
    }
}

TEST_CASE("the mesher refuses unknown types, levels and options, and names the section") {
    const Block block({1, 1, 1}, [](const sb::Extent3& at) {
        return Sample{99, at_distance(at[1] - 8).density};
    });
    world::Neighborhood around = block.around({});
    world::SectionMesh made;
    for (const world::Mesher* mesher : {&smooth, &blocky}) {
        CHECK(mesher->mesh(made, around).error().message ==
              "section (0, 5, 0): a voxel has type 99, but there are only 8 definitions");
        CHECK((made == world::SectionMesh()));
    }
    around.levels[3] = 200;
    CHECK(smooth.mesh(made, around).error().message ==
          "section (0, 5, 0): a level of detail is 200, and the coarsest is 3");
    CHECK(world::Mesher(layout(false), {.occlusion = 2}).mesh(made, around).error().message ==
          "section (0, 5, 0): occlusion must be from 0 to 1, not 2");
}

} // namespace
} // namespace meshing
