// What the OBJ and glTF readers both make: triangles whose corners pick each attribute by an index
// of its own.
#pragma once

#include <seedbed/core/model.hpp>
#include <seedbed/core/polygon.hpp>
#include <seedbed/io/source/model_files.hpp>
#include <seedbed/io/source/model_textures.hpp>

#include <array>
#include <cfloat>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::io::detail {

/// What a reader works with.
struct ModelJob {
    const fs::path& path;
    const ModelOptions& options;
    ModelFiles& files;
    TextureCache& textures;
};

inline constexpr std::uint32_t no_index = UINT32_MAX;
inline constexpr std::size_t model_vertex_limit = 3 * model_triangle_limit;

inline Error too_many_triangles() {
    return limit_exceeded("the model has too many triangles: the limit is ", model_triangle_limit);
}

/// The NAME of "socket_NAME", or nothing.
inline std::string_view marked_socket(std::string_view name) {
    const bool marked = name.size() > 7 && lower_case(name.substr(0, 6)) == "socket" &&
                        (name[6] == '_' || name[6] == '.' || name[6] == '-');
    return marked ? name.substr(7) : std::string_view();
}

/// A transform that only turns and moves. It takes +Y to `up`, and +Z as near `front` as it can.
inline Matrix rigid_frame(const Point& position, const Point& up, const Point& front) {
    const Point y = math::normalize(up);
    const Point any_side = math::normalize(math::cross(y, Point(0, 0, 1)), {1, 0, 0});
    const Point x = math::normalize(math::cross(y, front), any_side);
    const Point z = math::cross(x, y);
    Matrix frame = math::translation(position);
    for (int row = 0; row < 3; ++row) {
        frame[0][row] = x[row];
        frame[1][row] = y[row];
        frame[2][row] = z[row];
    }
    return frame;
}

struct PointBounds {
    Point lo = Point(DBL_MAX);
    Point hi = Point(-DBL_MAX);

    [[nodiscard]] bool empty() const { return lo.x > hi.x; }
    [[nodiscard]] Point centre() const { return (lo + hi) / 2.0; }

    void add(const PointBounds& other) {
        lo = {smaller(lo.x, other.lo.x), smaller(lo.y, other.lo.y), smaller(lo.z, other.lo.z)};
        hi = {larger(hi.x, other.hi.x), larger(hi.y, other.hi.y), larger(hi.z, other.hi.z)};
    }
    void add(const Point& point) { add({point, point}); }
};

struct DraftCorner {
    std::uint32_t position = no_index;
    std::uint32_t uv = no_index;
    std::uint32_t normal = no_index;
};

/// One material and its triangles.
struct Batch {
    Material material{};
    /// The file gives it no colour.
    bool unpainted = false;
    /// Where it is defined, for warnings.
    std::string place{};
    /// The rows of an affine map of the texture coordinates.
    std::array<double, 6> uv_map = {1, 0, 0, 0, 1, 0};
    std::vector<DraftCorner> corners{};
};

struct Draft {
    std::vector<Point> positions;
    /// By position. Those past its end are white.
    std::vector<Color> colors;
    std::vector<Vec2> uvs;
    std::vector<Vec3> normals;
    std::vector<Batch> batches;
    std::vector<Socket> marked_sockets;
    std::vector<Socket> other_sockets;

    std::uint32_t add_normal(const Point& direction) {
        normals.emplace_back(math::normalize(direction));
        return static_cast<std::uint32_t>(normals.size() - 1);
    }

    void add_socket(std::string_view name, const Matrix& transform) {
        const std::string_view marked = marked_socket(name);
        (marked.empty() ? other_sockets : marked_sockets)
            .push_back({std::string(marked.empty() ? name : marked), transform});
    }
};

} // namespace seedbed::io::detail
SEEDBED_EXACT_END
