// What the OBJ and glTF readers both make: triangles whose corners pick each attribute by an index
// of its own. Finishing it chooses the origin and joins equal corners into vertices.
#pragma once

#include <seedbed/core/model.hpp>
#include <seedbed/core/polygon.hpp>
#include <seedbed/io/source/interner.hpp>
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

/// Appends triangles to a mesh, with one vertex for all corners that have the same values.
class Welder {
public:
    Welder(Model& model, const Draft& draft, std::size_t corners, bool with_uvs)
        : mesh_(model.mesh), origin_(model.origin), draft_(draft), with_uvs_(with_uvs),
          latest_(draft.positions.size()), vertices_(expected(draft, corners)) {
        const std::size_t count = expected(draft, corners);
        mesh_.indices.reserve(corners);
        mesh_.positions.reserve(count);
        mesh_.normals.reserve(count);
        mesh_.uvs.reserve(with_uvs ? count : 0);
    }

    void add(const Batch& batch) {
        ++batch_number_;
        for (const DraftCorner& corner : batch.corners) {
            Latest& latest = latest_[corner.position];
            if (latest.batch != batch_number_ || latest.uv != corner.uv ||
                latest.normal != corner.normal) {
                latest = {batch_number_, corner.uv, corner.normal, vertex_of(corner, batch)};
            }
            mesh_.indices.push_back(latest.vertex);
        }
    }

private:
    /// The last corner at a position. On a smooth surface the next is the same, and needs no hash.
    struct Latest {
        std::uint32_t batch = 0;
        std::uint32_t uv = 0;
        std::uint32_t normal = 0;
        std::uint32_t vertex = 0;
    };

    /// A flat face has a normal of its own, and about three vertices.
    static std::size_t expected(const Draft& draft, std::size_t corners) {
        const std::size_t positions = draft.positions.size();
        const std::size_t normals = draft.normals.size();
        return smaller(corners, larger(larger(positions, draft.uvs.size()),
                                       normals > positions ? 3 * normals : 0));
    }

    std::uint32_t vertex_of(const DraftCorner& corner, const Batch& batch) {
        // Adding zero turns -0 into 0, which has other bits.
        const Vec3 p = Vec3(draft_.positions[corner.position] - origin_) + 0.0F;
        const Vec3 n = draft_.normals[corner.normal] + 0.0F;
        const Color color = corner.position < draft_.colors.size() ? draft_.colors[corner.position]
                                                                   : Color{1, 1, 1, 1};
        Vec2 uv = {0, 0};
        if (corner.uv != no_index) {
            const Vec2 given = draft_.uvs[corner.uv];
            const auto& map = batch.uv_map;
            uv = Vec2(map[0] * given.x + map[1] * given.y + map[2],
                      map[3] * given.x + map[4] * given.y + map[5]);
        }
        const std::array<float, 12> key = {p.x,  p.y,  p.z,     n.x,     n.y,     n.z,
                                           uv.x, uv.y, color.r, color.g, color.b, color.a};
        const std::uint32_t vertex = vertices_.number_of(key, [&](std::uint32_t i) {
            return mesh_.positions[i] == p && mesh_.normals[i] == n &&
                   (!with_uvs_ || mesh_.uvs[i] == uv) &&
                   (mesh_.colors.empty() || mesh_.colors[i] == color);
        });
        if (vertex == mesh_.positions.size()) {
            mesh_.positions.push_back(p);
            mesh_.normals.push_back(n);
            if (with_uvs_) {
                mesh_.uvs.push_back(uv);
            }
            if (!draft_.colors.empty()) {
                mesh_.colors.push_back(color);
            }
        }
        return vertex;
    }

    Mesh& mesh_;
    Point origin_;
    const Draft& draft_;
    bool with_uvs_;
    std::vector<Latest> latest_;
    Interner vertices_;
    std::uint32_t batch_number_ = 0;
};

/// Past 256 times its size from zero, a float blurs a model by more than 1 part in 65,536.
inline Point origin_for(const PointBounds& bounds) {
    const auto reach = [](const Point& p) {
        return larger(larger(std::abs(p.x), std::abs(p.y)), std::abs(p.z));
    };
    return reach(bounds.centre()) > 256 * reach(bounds.hi - bounds.lo) ? bounds.centre() : Point(0);
}

/// Every batch has triangles, and every corner a position and a normal.
inline Result<Model> finish(Draft& draft, const ModelJob& job) {
    Model model;
    PointBounds bounds;
    std::size_t corners = 0;
    bool any_uvs = false;
    for (Batch& batch : draft.batches) {
        bool with_uvs = false;
        for (const DraftCorner& corner : batch.corners) {
            bounds.add(draft.positions[corner.position]);
            with_uvs = with_uvs || corner.uv != no_index;
        }
        Material& material = model.materials.emplace_back(std::move(batch.material));
        if (material.texture != nullptr && !with_uvs) {
            job.files.warn(batch.place, text("the faces of the material ", in_quotes(material.name),
                                             " have no texture coordinates; it has no texture"));
            material.texture = nullptr;
        }
        if (batch.unpainted && material.texture == nullptr && draft.colors.empty()) {
            const Color grey = to_linear(rgb(0xCCCCCC));
            material.color = {grey.r, grey.g, grey.b, material.color.a};
        }
        material.triangle_count = batch.corners.size() / 3;
        corners += batch.corners.size();
        any_uvs = any_uvs || with_uvs;
    }
    model.origin = origin_for(bounds);
    Welder welder(model, draft, corners, any_uvs);
    for (const Batch& batch : draft.batches) {
        welder.add(batch);
    }
    model.sockets = std::move(draft.marked_sockets);
    model.sockets.insert(model.sockets.end(), draft.other_sockets.begin(),
                         draft.other_sockets.end());
    SEEDBED_TRY(naming(job.path, validate(model)));
    return model;
}

} // namespace seedbed::io::detail
SEEDBED_EXACT_END
