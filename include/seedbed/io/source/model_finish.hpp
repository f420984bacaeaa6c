// Turns a draft into a model: chooses the origin, and joins equal corners into vertices.
#pragma once

#include <seedbed/io/source/interner.hpp>
#include <seedbed/io/source/model_draft.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::io::detail {

/// Appends triangles to a mesh, with one vertex for all corners that have the same values. The few
/// vertices at each place are kept in a chain, which stays in the cache as one large table does
/// not.
class Welder {
public:
    Welder(Model& model, const Draft& draft, std::size_t corners, bool with_uvs)
        : mesh_(model.mesh), origin_(model.origin), draft_(draft), with_uvs_(with_uvs),
          uses_(draft.positions.size()), places_(smaller(draft.positions.size(), corners)) {
        // A flat face has a normal of its own, and about three vertices.
        const std::size_t positions = draft.positions.size();
        const std::size_t flat = draft.normals.size() > positions ? 3 * draft.normals.size() : 0;
        const std::size_t expected =
            smaller(corners, larger(larger(positions, draft.uvs.size()), flat));
        mesh_.indices.reserve(corners);
        mesh_.positions.reserve(expected);
        mesh_.normals.reserve(expected);
        mesh_.uvs.reserve(with_uvs ? expected : 0);
        earlier_.reserve(expected);
    }

    void add(const Batch& batch) {
        for (const DraftCorner& corner : batch.corners) {
            Use& use = uses_[corner.position];
            // On a smooth surface, a position mostly comes with the same attributes as last time.
            if (use.batch != &batch || use.uv != corner.uv || use.normal != corner.normal) {
                const Vertex vertex = values_of(corner, batch);
                const std::uint32_t place =
                    use.batch != nullptr ? use.place : place_of(vertex.position);
                use = {&batch, corner.uv, corner.normal, place, number_of(vertex, place)};
            }
            mesh_.indices.push_back(use.vertex);
        }
    }

private:
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        Vec2 uv;
        Color color;
    };

    /// The last corner that used one of the draft's positions. Equal positions are one place.
    struct Use {
        const Batch* batch = nullptr;
        std::uint32_t uv = 0;
        std::uint32_t normal = 0;
        std::uint32_t place = 0;
        std::uint32_t vertex = 0;
    };

    SEEDBED_INLINE Vertex values_of(const DraftCorner& corner, const Batch& batch) const {
        // Adding zero turns -0 into 0, which has other bits.
        Vertex vertex{Vec3(draft_.positions[corner.position] - origin_) + 0.0F,
                      draft_.normals[corner.normal] + 0.0F,
                      {0, 0},
                      {1, 1, 1, 1}};
        if (corner.uv != no_index) {
            const Vec2 uv = draft_.uvs[corner.uv];
            const auto& map = batch.uv_map;
            vertex.uv = Vec2(map[0] * uv.x + map[1] * uv.y + map[2],
                             map[3] * uv.x + map[4] * uv.y + map[5]);
        }
        if (corner.position < draft_.colors.size()) {
            vertex.color = draft_.colors[corner.position];
        }
        return vertex;
    }

    std::uint32_t place_of(const Vec3& p) {
        const std::uint32_t place =
            places_.number_of(std::array{p.x, p.y, p.z, 0.0F},
                              [&](std::uint32_t i) { return mesh_.positions[newest_[i]] == p; });
        if (place == newest_.size()) {
            newest_.push_back(no_index);
        }
        return place;
    }

    [[nodiscard]] SEEDBED_INLINE bool matches(std::uint32_t i, const Vertex& vertex) const {
        return mesh_.normals[i] == vertex.normal && (!with_uvs_ || mesh_.uvs[i] == vertex.uv) &&
               (mesh_.colors.empty() || mesh_.colors[i] == vertex.color);
    }

    SEEDBED_INLINE std::uint32_t number_of(const Vertex& vertex, std::uint32_t place) {
        int length = 0;
        for (std::uint32_t i = newest_[place]; i != no_index; i = earlier_[i], ++length) {
            if (matches(i, vertex)) {
                return i;
            }
        }
        const auto next = static_cast<std::uint32_t>(mesh_.positions.size());
        if (length < 16) {
            earlier_.push_back(std::exchange(newest_[place], next));
        } else if (const std::uint32_t found = number_in_crowd(vertex, next); found != next) {
            return found;
        } else {
            earlier_.push_back(no_index);
        }
        mesh_.positions.push_back(vertex.position);
        mesh_.normals.push_back(vertex.normal);
        if (with_uvs_) {
            mesh_.uvs.push_back(vertex.uv);
        }
        if (!draft_.colors.empty()) {
            mesh_.colors.push_back(vertex.color);
        }
        return next;
    }

    /// The tip of a cone may have thousands of vertices, and a chain of them would be slow.
    SEEDBED_NOINLINE std::uint32_t number_in_crowd(Vertex vertex, std::uint32_t next) {
        const std::uint32_t number = crowd_numbers_.number_of(vertex, [&](std::uint32_t i) {
            return mesh_.positions[crowd_[i]] == vertex.position && matches(crowd_[i], vertex);
        });
        if (number == crowd_.size()) {
            crowd_.push_back(next);
        }
        return crowd_[number];
    }

    Mesh& mesh_;
    Point origin_;
    const Draft& draft_;
    bool with_uvs_;
    std::vector<Use> uses_;
    Interner places_;
    /// The chains: the last vertex at each place, and for each vertex the one before it.
    std::vector<std::uint32_t> newest_;
    std::vector<std::uint32_t> earlier_;
    Interner crowd_numbers_{0};
    std::vector<std::uint32_t> crowd_;
};

/// Past 256 times its size from zero, a float blurs a model by more than 1 part in 65,536.
inline Point origin_for(const PointBounds& bounds) {
    const auto reach = [](const Point& p) {
        return larger(larger(std::abs(p.x), std::abs(p.y)), std::abs(p.z));
    };
    return reach(bounds.centre()) > 256 * reach(bounds.hi - bounds.lo) ? bounds.centre() : Point(0);
}

/// A triangle without area draws nothing, so it must not stretch the model's bounds and spoil its
/// framing. One that reaches off the surface shrinks to a point on it. False if there is no
/// surface.
inline bool gather_strays(Draft& draft) {
    std::vector<std::uint8_t> on_surface(draft.positions.size());
    std::vector<DraftCorner*> flat;
    DraftCorner anchor;
    for (Batch& batch : draft.batches) {
        for (std::size_t i = 0; i < batch.corners.size(); i += 3) {
            DraftCorner* const corners = &batch.corners[i];
            const auto at = [&](int k) -> const Point& {
                return draft.positions[corners[k].position];
            };
            if (math::cross(at(1) - at(0), at(2) - at(0)) == Point(0)) {
                flat.push_back(corners);
            } else {
                anchor = corners[0];
                std::for_each_n(corners, 3, [&](const DraftCorner& corner) {
                    on_surface[corner.position] = 1;
                });
            }
        }
    }
    for (DraftCorner* corners : flat) {
        if (std::any_of(corners, corners + 3, [&](const DraftCorner& corner) {
                return on_surface[corner.position] == 0;
            })) {
            std::fill_n(corners, 3, anchor);
        }
    }
    return anchor.position != no_index;
}

/// Every batch has triangles, and every corner a position and a normal.
inline Result<Model> finish(Draft& draft, const ModelJob& job) {
    if (!gather_strays(draft)) {
        return invalid_input(path_text(job.path), ": none of its faces has any area");
    }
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
