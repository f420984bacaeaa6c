// Meshes a ball in two chunks, straight into an engine's own vertex format, and counts the
// vertices that the chunks share along their seam.
#include <seedbed/surface.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace sb = seedbed;

namespace {

struct Vertex {
    sb::Vec3 position;
    sb::Vec3 normal;

    bool operator==(const Vertex&) const = default;
};

struct Chunk {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

/// 16^3 cells from `origin`, of a ball of radius 7.3 around (16, 8, 8).
sb::Result<> build(Chunk& chunk, const sb::Extent3& origin, sb::Context& ctx) {
    sb::Grid3<float> field({19, 19, 19});
    for (int z = 0; z < 19; ++z) {
        for (int y = 0; y < 19; ++y) {
            for (int x = 0; x < 19; ++x) {
                const sb::Vec3 at(origin[0] + x - 1, origin[1] + y - 1, origin[2] + z - 1);
                field(x, y, z) = std::hypot(at.x - 16, at.y - 8, at.z - 8) - 7.3F;
            }
        }
    }

    const auto make_vertex = [](const sb::Vec3& position, const sb::Vec3& normal) {
        return Vertex{position, normal};
    };
    sb::surface::VectorSink sink(chunk.vertices, chunk.indices, make_vertex);
    return sb::surface::marching_cubes(sink, field.view(), {.origin = origin, .apron = 1}, ctx);
}

} // namespace

int main() {
    sb::Context ctx;
    Chunk chunks[2];
    for (int i = 0; i < 2; ++i) {
        if (const auto built = build(chunks[i], {16 * i, 0, 0}, ctx); !built) {
            std::puts(built.error().message.c_str());
            return 1;
        }
        std::printf("chunk %d: %zu triangles\n", i, chunks[i].indices.size() / 3);
    }

    int on_seam = 0;
    std::ptrdiff_t shared = 0;
    for (const Vertex& vertex : chunks[0].vertices) {
        on_seam += vertex.position.x == 16 ? 1 : 0;
        shared += std::count(chunks[1].vertices.begin(), chunks[1].vertices.end(), vertex);
    }
    std::printf("%td of %d seam vertices are equal in position and normal\n", shared, on_seam);
}
