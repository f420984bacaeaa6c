// Gives the voxels of a stack of sections their types, from the top down. Each column carries its
// depth under the ground's surface and that surface's slope. Caves only lay bare what is there.
#pragma once

#include <seedbed/core/math.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/world/generation/recipe.hpp>
#include <seedbed/world/generation/survey.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::world::detail {

/// The voxels of a section along x.
using Row = simd::Lanes<std::int8_t, section_size>;

/// An index into Paints::palette. A recipe's limits keep it below 256.
using Paint = std::uint8_t;

SEEDBED_INLINE Row row_of(Paint paint) {
    return static_cast<std::int8_t>(paint);
}

/// A section before it is packed.
struct Draft {
    alignas(64) std::array<Paint, section_volume> paints;
    alignas(64) std::array<Density, section_volume> densities;

    [[nodiscard]] std::int8_t* paints_at(int y, int z) {
        return reinterpret_cast<std::int8_t*>(&paints[voxel_index({0, y, z})]);
    }

    [[nodiscard]] Density* densities_at(int y, int z) { return &densities[voxel_index({0, y, z})]; }
};

/// What fills a whole slice.
struct Plain {
    Paint paint = 0;
    Density density = air_density;

    bool operator==(const Plain&) const = default;
};

/// The least level of a surface that is no steeper than this.
[[nodiscard]] inline int level_of(double degrees) {
    return degrees >= 90
               ? INT8_MIN
               : static_cast<int>(math::sin_cos_turns(degrees / 360).cos * (level_surface - 0.5));
}

/// A valid recipe's rules, in numbers.
struct Paints {
    struct Rule {
        Paint paint;
        int depth;
        int lowest;
        int highest;
        int level;
    };

    /// Starts with air.
    std::vector<Voxel> palette{Voxel{}};
    std::vector<Rule> rules;
    Paint ground = 0;
    Paint water = 0;
    int sea_level = 0;
    /// From this depth on, no rule minds the surface.
    int deepest = 0;

    Paints() = default;

    SEEDBED_NOINLINE explicit Paints(const Recipe& recipe) : sea_level(recipe.sea_level) {
        ground = add(recipe, recipe.ground);
        water = sea_level > 0 ? add(recipe, recipe.water) : Paint{0};
        for (const MaterialRule& rule : recipe.materials) {
            // The limits at the world's ends must not turn ragged.
            rules.push_back({add(recipe, rule.type), rule.depth > 0 ? rule.depth : INT8_MAX,
                             rule.lowest > 0 ? rule.lowest : -highest_voxel,
                             rule.highest < highest_voxel ? rule.highest : 2 * highest_voxel,
                             level_of(rule.steepest)});
            deepest = larger(deepest, rule.depth);
        }
    }

    SEEDBED_NOINLINE Paint add(const Recipe& recipe, std::string_view name) {
        const Voxel voxel{static_cast<std::uint16_t>(*find_name(recipe.definitions, name, "type"))};
        const auto place = std::find(palette.begin(), palette.end(), voxel) - palette.begin();
        if (to_size(place) == palette.size()) {
            palette.push_back(voxel);
        }
        return static_cast<Paint>(place);
    }
};

class Painter {
public:
    /// `shifts` is added to each column's heights before rules judge them.
    Painter(const Paints& paints, const Slice& shifts) : paints_(paints), shifts_(shifts) {
        for (const std::int8_t shift : shifts) {
            least_shift_ = smaller<int>(least_shift_, shift);
            most_shift_ = larger<int>(most_shift_, shift);
        }
    }

    /// Takes the heights in falling order, from `deepest` above the first that matters. It writes
    /// the slice to `draft`, or else returns what fills it. `caves` is null where there are none.
    std::optional<Plain> paint(int y, const Survey& ground, const Survey* caves, Draft& draft) {
        const Filling filling = ground.filling(y);
        const Paint open = y < paints_.sea_level ? paints_.water : Paint{0};
        if (filling == Filling::air) {
            under_air_ = true;
            buried_ = 0;
            return Plain{open, air_density};
        }
        const bool deep = filling == Filling::solid && buried_ >= paints_.deepest;
        buried_ = filling == Filling::solid ? buried_ + 1 : 0;
        const Filling carved = caves != nullptr ? caves->filling(y) : Filling::solid;
        choose_tests(y, deep);
        if (deep && test_count_ == 0 && carved != Filling::mixed) {
            return carved == Filling::air ? Plain{} : Plain{otherwise_, solid_density};
        }
        if (under_air_) {
            depths_.fill(0);
            under_air_ = false;
        }
        const bool mixed = filling == Filling::mixed;
        paint_rows(mixed ? ground.densities(y) : all_solid, mixed ? ground.levels(y) : all_solid,
                   carved == Filling::mixed ? caves->densities(y)
                   : carved == Filling::air ? all_air
                                            : all_solid,
                   open, y % section_size, draft);
        return std::nullopt;
    }

private:
    static constexpr auto filled = [](Density density) {
        Slice slice{};
        slice.fill(density);
        return slice;
    };
    static constexpr Slice all_solid = filled(solid_density);
    static constexpr Slice all_air = filled(air_density);

    /// A rule at one height. It fails where a column is past any of its limits.
    struct Test {
        Row paint;
        Row most_depth;
        Row least_level;
        Row least_shift;
        Row most_shift;
    };

    /// Keeps the rules that may fit at this height, up to the first that must.
    void choose_tests(int y, bool deep) {
        const auto row = [](int value) SEEDBED_INLINE_LAMBDA {
            return Row(static_cast<std::int8_t>(clamp(value, INT8_MIN, INT8_MAX)));
        };
        test_count_ = 0;
        otherwise_ = paints_.ground;
        for (const Paints::Rule& rule : paints_.rules) {
            const bool any_depth = rule.depth > depth_limit;
            const int least = rule.lowest - y;
            const int most = rule.highest - y;
            if ((deep && !any_depth) || least > most_shift_ || most < least_shift_) {
                continue;
            }
            if (any_depth && least <= least_shift_ && most >= most_shift_) {
                otherwise_ = rule.paint;
                return;
            }
            tests_[test_count_++] = {row_of(rule.paint), row(rule.depth - 1), row(rule.level),
                                     row(least), row(most)};
        }
    }

    void paint_rows(const Slice& ground, const Slice& levels, const Slice& caves, Paint open, int y,
                    Draft& draft) {
        const Row deepest = static_cast<std::int8_t>(paints_.deepest);
        const Row otherwise = row_of(otherwise_);
        const Row above_ground = row_of(open);
        const std::size_t count = test_count_;
        for (int z = 0; z < section_size; ++z) {
            const std::size_t i = to_size(z * section_size);
            const Row density = Row::load(&ground[i]);
            const Row depth = Row::load(&depths_[i]);
            const Row solid = density < 0;
            const Row level = pick(depth == 0, Row::load(&levels[i]), Row::load(&levels_[i]));
            level.store(&levels_[i]);
            ((depth - (depth < deepest)) & solid).store(&depths_[i]);

            const Row shift = Row::load(&shifts_[i]);
            Row paint = otherwise;
            for (std::size_t k = count; k-- > 0;) {
                const Test& test = tests_[k];
                paint = pick((depth > test.most_depth) | (level < test.least_level) |
                                 (shift < test.least_shift) | (shift > test.most_shift),
                             paint, test.paint);
            }
            const Row cave = Row::load(&caves[i]);
            pick(solid, paint & (cave < 0), above_ground).store(draft.paints_at(y, z));
            larger(density, cave).store(draft.densities_at(y, z));
        }
    }

    /// `select` for a mask that is all ones or all zeros in each lane, which SSE2 does faster.
    SEEDBED_INLINE static Row pick(const Row& mask, const Row& a, const Row& b) {
        return b ^ ((a ^ b) & mask);
    }

    const Paints& paints_;
    const Slice& shifts_;
    int least_shift_ = INT8_MAX;
    int most_shift_ = INT8_MIN;
    /// For each column, the solid voxels above the next height, and the level of the topmost.
    Slice depths_{};
    Slice levels_{};
    /// Whether `depths_` is due to be cleared.
    bool under_air_ = false;
    /// The slices above the next height that are solid throughout.
    int buried_ = 0;
    std::array<Test, rule_limit> tests_;
    std::size_t test_count_ = 0;
    Paint otherwise_ = 0;
};

} // namespace seedbed::world::detail
SEEDBED_EXACT_END
