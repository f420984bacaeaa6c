// What a recipe means, voxel by voxel. It evaluates the fields everywhere and skips nothing.
#pragma once

#include <seedbed/noise/graph/grids.hpp>
#include <seedbed/world/generator.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace generation {

namespace noise = seedbed::noise;
namespace world = seedbed::world;

/// The densities and slopes of a field in one stack of sections.
class PlainSurvey {
public:
    PlainSurvey(const noise::Field& field, const world::VoxelPosition& corner, int height)
        : values_(*noise::make_grid<3>({18, height + 4, 18}, field,
                                       {{corner.x - 1, -2, corner.z - 1}})) {
        for (int y = 0; y < height; ++y) {
            int solid = 0;
            for (int i = 0; i < 18 * 5 * 18; ++i) {
                solid += values_(i % 18, y + i / 18 % 5, i / 90) < 0 ? 1 : 0;
            }
            saturated_.push_back(solid == 0 ? 127 : solid == 18 * 5 * 18 ? -127 : 0);
        }
    }

    [[nodiscard]] int density(int x, int y, int z) const {
        if (const int whole = saturated_[seedbed::to_size(y)]; whole != 0) {
            return whole;
        }
        const float distance = std::clamp(at(x, y, z) * scale(x, y, z), -127.0F, 127.0F);
        const int rounded = static_cast<int>(distance + 256.5F) - 256;
        return at(x, y, z) < 0 ? std::min(rounded, -1) : rounded;
    }

    [[nodiscard]] int level(int x, int y, int z) const {
        return static_cast<int>((at(x, y + 1, z) - at(x, y - 1, z)) * scale(x, y, z) *
                                (127.0F / 64));
    }

private:
    [[nodiscard]] float at(int x, int y, int z) const { return values_(x + 1, y + 2, z + 1); }

    [[nodiscard]] float scale(int x, int y, int z) const {
        const float dx = at(x + 1, y, z) - at(x - 1, y, z);
        const float dy = at(x, y + 1, z) - at(x, y - 1, z);
        const float dz = at(x, y, z + 1) - at(x, y, z - 1);
        return 64 / std::sqrt(dx * dx + dy * dy + dz * dz + 1e-30F);
    }

    seedbed::Grid3<float> values_;
    std::vector<int> saturated_;
};

class Oracle {
public:
    Oracle(const world::Recipe& recipe, const world::VoxelPosition& corner,
           const std::vector<world::Site>& sites)
        : recipe_(recipe), corner_(corner), ground_(survey(recipe.density)),
          wobble_(*noise::make_grid<2>(
              {16, 16},
              noise::fractal(noise::Perlin(recipe.seed.child("ragged heights")),
                             {.frequency = 1.0 / 24, .octaves = 2}),
              {{corner.x, corner.z}})) {
        if (!recipe.caves.empty()) {
            caves_ = survey(recipe.cave_graph());
        }
        for (const world::Site& site : sites) {
            const world::Feature& feature = recipe.features[site.feature];
            if (std::max(std::abs(site.position.x - corner.x - 8),
                         std::abs(site.position.z - corner.z - 8)) < 20) {
                const double size = 1 - feature.variation * static_cast<double>(site.variant) / 7;
                const auto seed = recipe.seed.child("features").child(feature.name);
                figures_.push_back({site, {feature, size, seed.at(site.variant)}});
            }
        }
    }

    /// The types that the voxel may have, as features may tie, and its density.
    [[nodiscard]] std::pair<std::vector<std::string_view>, int> at(int x, int y, int z) const {
        const int ground = ground_.density(x, y, z);
        int density = std::max(ground, caves_ ? caves_->density(x, y, z) : -127);
        std::vector<std::string_view> types = {"air"};
        if (density < 0) {
            types[0] = material(x, y, z);
        } else if (ground >= 0 && y < recipe_.sea_level) {
            types[0] = recipe_.water;
        }
        for (const auto& [site, figure] : figures_) {
            const auto u = static_cast<double>(corner_.x + x - site.position.x);
            const auto v = static_cast<double>(y - site.position.y);
            const auto w = static_cast<double>(corner_.z + z - site.position.z);
            const world::Feature& feature = recipe_.features[site.feature];
            const double distance = std::min(figure.trunk(u, v, w), figure.body(u, v, w));
            const int own = static_cast<int>(std::floor(std::max(distance * 32, -127.0)));
            const double reach = world::detail::Stamp::reach_of(feature);
            // Outside a figure, its density is kept only within its stamp.
            const bool kept = std::max(std::abs(u), std::abs(w)) <= reach &&
                              v >= world::detail::Stamp::bottom &&
                              v <= world::detail::Stamp::top_of(feature);
            if (own <= density && (own < 0 || (kept && distance < 2))) {
                if (own < 0) {
                    types.resize(own < density ? 0 : types.size());
                    types.emplace_back(figure.trunk(u, v, w) < 0 ? feature.trunk : feature.type);
                }
                density = own;
            }
        }
        return {types, recipe_.smooth ? density : world::air_density};
    }

private:
    [[nodiscard]] PlainSurvey survey(const noise::Graph& graph) const {
        return {*noise::load<3, noise::Perlin>(graph, recipe_.seed), corner_,
                16 * recipe_.layers + world::depth_limit + 1};
    }

    [[nodiscard]] std::string_view material(int x, int y, int z) const {
        int depth = 0;
        while (depth < world::depth_limit && ground_.density(x, y + depth + 1, z) < 0) {
            ++depth;
        }
        const double shift = std::trunc(std::clamp(3 * wobble_(x, z), -1.0F, 1.0F) * 64) / 64;
        for (const world::MaterialRule& rule : recipe_.materials) {
            const double height = y + rule.ragged * shift;
            if ((rule.depth == 0 || depth < rule.depth) &&
                (rule.lowest == 0 || height >= rule.lowest) && height <= rule.highest &&
                ground_.level(x, y + depth, z) >= world::detail::level_of(rule.steepest)) {
                return rule.type;
            }
        }
        return recipe_.ground;
    }

    const world::Recipe& recipe_;
    world::VoxelPosition corner_;
    PlainSurvey ground_;
    std::optional<PlainSurvey> caves_;
    seedbed::Grid2<float> wobble_;
    std::vector<std::pair<world::Site, world::detail::Figure>> figures_;
};

} // namespace generation
SEEDBED_EXACT_END
