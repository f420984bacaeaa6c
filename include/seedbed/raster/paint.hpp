// Shades the samples that a batch has won. Each lane reads the record of its own face.
#pragma once

#include <seedbed/raster/pixels.hpp>
#include <seedbed/raster/planes.hpp>
#include <seedbed/raster/sampler.hpp>
#include <seedbed/raster/shading.hpp>
#include <seedbed/raster/tile.hpp>
#include <seedbed/simd/quads.hpp>

#include <array>
#include <cfloat>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster::detail {

/// What painting needs to know of the style and of the whole scene.
struct Look {
    Lighting lighting;
    bool translucent;
    int period;
    std::array<std::array<float, Tile::side>, 4> thresholds{};

    Look(const Style& style, bool any_blended)
        : lighting(lighting_of(style.shading)), translucent(any_blended),
          period(threshold_period(style.samples)) {
        for (int i = 0; translucent && i < period * Tile::side; ++i) {
            thresholds[to_size(i / Tile::side)][to_size(i % Tile::side)] =
                alpha_threshold(i % Tile::side, i / Tile::side, style.samples);
        }
    }
};

/// The records under N samples of a row, fetched four numbers at a time.
template <int N>
class Fragments {
public:
    SEEDBED_INLINE Fragments(const float* records, const Ints<N>& owners, int x, int y)
        : records_(records) {
        simd::as<std::uint32_t>(larger(owners, 0) * Batch::record_size).store(places_.data());
        fetch<0, 3>();
        dx_ = Floats<N>::iota() + static_cast<float>(x) - numbers_[0];
        dy_ = static_cast<float>(y) - numbers_[1];
    }

    /// Fetches the quads from `From` up to `To`.
    template <int From, int To>
    SEEDBED_INLINE void fetch() {
        if constexpr (From < To) {
            const auto quad = simd::load_quads<float, N>([&](int lane) SEEDBED_INLINE_LAMBDA {
                return records_ + places_[to_size(lane)] + 4 * From;
            });
            numbers_[4 * From] = quad[0];
            numbers_[4 * From + 1] = quad[1];
            numbers_[4 * From + 2] = quad[2];
            numbers_[4 * From + 3] = quad[3];
            fetch<From + 1, To>();
        }
    }

    /// An attribute divided by w.
    SEEDBED_INLINE Coordinate<N> plane(int attribute) const {
        const Floats<N>* at = numbers_.data() + 2 + 3 * attribute;
        return {at[0] + at[1] * dx_ + at[2] * dy_, at[1], at[2]};
    }

private:
    const float* records_;
    std::array<std::uint32_t, static_cast<std::size_t>(N)> places_;
    std::array<Floats<N>, Batch::record_size> numbers_;
    Floats<N> dx_;
    Floats<N> dy_;
};

/// Multiplies by the texture and the vertex colours.
template <int N>
SEEDBED_INLINE void decorate(Colors<N>& color, Fragments<N>& fragments, const Draw& draw,
                             const Sampler& sampler, const Ints<N>& wanted) {
    fragments.template fetch<3, 5>();
    const Coordinate<N> q = fragments.plane(Batch::one);
    const Floats<N> w = 1 / larger(q.value, FLT_MIN);
    const auto multiply = [&](const Colors<N>& by) SEEDBED_INLINE_LAMBDA {
        color = {color.r * by.r, color.g * by.g, color.b * by.b, color.a * by.a};
    };
    const auto attribute = [&](int which) SEEDBED_INLINE_LAMBDA {
        const Coordinate<N> divided = fragments.plane(which);
        const Floats<N> value = divided.value * w;
        return Coordinate<N>{value, (divided.per_x - value * q.per_x) * w,
                             (divided.per_y - value * q.per_y) * w};
    };
    if (draw.texture != nullptr) {
        multiply(sampler.sample(attribute(Batch::uv), attribute(Batch::uv + 1), wanted));
    }
    if (!draw.placed->mesh->colors.empty()) {
        fragments.template fetch<5, 8>();
        multiply({attribute(Batch::tint).value, attribute(Batch::tint + 1).value,
                  attribute(Batch::tint + 2).value, attribute(Batch::tint + 3).value});
    }
}

template <int N>
SEEDBED_INLINE void put(float* to, const Ints<N>& where, const Floats<N>& values) {
    select(where, values, Floats<N>::load(to)).store(to);
}

/// Paints the owned samples of `box`, and frees them. A `Plain` draw is opaque and of one colour.
template <int N, bool Plain>
SEEDBED_INLINE void paint(Tile& tile, const Batch& batch, const Look& look, const Box& shared_box) {
    const Box box = shared_box;
    const Draw draw = *batch.draw;
    const Lighting k = look.lighting;
    const bool translucent = look.translucent;
    const Sampler sampler = !Plain && draw.texture != nullptr ? Sampler(*draw.material) : Sampler();
    const bool decorated = attributes_of(draw) > Batch::one;
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = box.left & -N; x < box.right; x += N) {
            const int at = y * Tile::pitch + x;
            const Ints<N> owners = Ints<N>::load(tile.owner.data() + at);
            Ints<N> shown = ~owners;
            if (!any(shown)) {
                continue;
            }
            Ints<N>(-1).store(tile.owner.data() + at);
            Fragments<N> fragments(batch.records.data(), owners, x, y);
            const Triple<N> normal = {fragments.plane(Batch::normal).value,
                                      fragments.plane(Batch::normal + 1).value,
                                      fragments.plane(Batch::normal + 2).value};
            const Triple<N> n =
                scaled<N>(normal, 1 / sqrt(larger(dot<N>(normal, normal), FLT_MIN)));
            const Floats<N> tone = tone_of(k, n[0], n[1], n[2]);
            const Floats<N> glint = glint_of(k, n[0], n[1], n[2]);

            Colors<N> base = {draw.color.r, draw.color.g, draw.color.b, draw.color.a};
            Ints<N> outlined = shown;
            if constexpr (!Plain) {
                if (decorated) {
                    decorate(base, fragments, draw, sampler, shown >> 31);
                }
                if (draw.opacity == Opacity::cutout) {
                    outlined = shown &= base.a >= draw.material->cutoff;
                } else if (draw.opacity == Opacity::blended) {
                    outlined &= base.a >= faintest_alpha;
                    shown &= base.a >=
                             Floats<N>::load(look.thresholds[to_size(y % look.period)].data() + x);
                }
                if (draw.opacity != Opacity::opaque) {
                    put(tile.depth.data() + at, shown,
                        Floats<N>::load(tile.pending_depth.data() + at));
                }
            }
            const Floats<N> grey = grey_of(base.r, base.g, base.b);
            put(tile.color[0].data() + at, shown, shaded(k, base.r, k.shade_r, grey, tone, glint));
            put(tile.color[1].data() + at, shown, shaded(k, base.g, k.shade_g, grey, tone, glint));
            put(tile.color[2].data() + at, shown, shaded(k, base.b, k.shade_b, grey, tone, glint));
            put<N>(tile.color[3].data() + at, shown, 1);
            if (translucent) {
                put<N>(tile.silhouette.data() + at, outlined, 1);
            }
        }
    }
}

} // namespace seedbed::raster::detail
SEEDBED_EXACT_END
