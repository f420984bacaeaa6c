// Samples a texture as OpenGL's LINEAR_MIPMAP_LINEAR does, in linear light. Williams, "Pyramidal
// parametrics" (1983).
#pragma once

#include <seedbed/core/model.hpp>
#include <seedbed/core/texture.hpp>
#include <seedbed/raster/pixels.hpp>

#include <array>
#include <cstdint>
#include <cstring>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster::detail {

/// A texture coordinate, and how it changes from one sample to the next.
template <int N>
struct Coordinate {
    Floats<N> value, per_x, per_y;
};

class Sampler {
public:
    Sampler() = default;

    explicit Sampler(const Material& material)
        : wrap_(material.wrap), pixelated_(material.pixelated),
          premultiplies_(material.opacity != Opacity::opaque && !material.texture->opaque()),
          levels_(material.texture->levels().data()),
          last_(static_cast<int>(material.texture->levels().size()) - 1),
          width_(static_cast<float>(levels_->width())),
          height_(static_cast<float>(levels_->height())) {}

    /// Straight alpha. Lanes that are not `wanted` get some valid colour.
    template <int N>
    SEEDBED_INLINE Colors<N> sample(const Coordinate<N>& u, const Coordinate<N>& v,
                                    const Ints<N>& wanted) const {
        const auto stride = [&](const Floats<N>& du, const Floats<N>& dv) SEEDBED_INLINE_LAMBDA {
            return (du * width_) * (du * width_) + (dv * height_) * (dv * height_);
        };
        const Floats<N> squared = larger(stride(u.per_x, v.per_x), stride(u.per_y, v.per_y));
        // A float's bits are its logarithm to base 2, joined linearly between the powers of two.
        const Floats<N> log = simd::convert<float>(simd::as<std::int32_t>(squared) & wanted);
        const Floats<N> detail = clamp(log * 0x1p-24F - 63.5F, 0, static_cast<float>(last_));
        Ints<N> level = simd::convert<std::int32_t>(detail);
        const Floats<N> coarser = detail - simd::convert<float>(level);
        const Ints<N> crisp = pixelated_ ? detail == 0 : 0;
        const Floats<N> s = wrapped(u.value, wrap_[0]);
        const Floats<N> t = wrapped(v.value, wrap_[1]);

        Colors<N> sum = {0, 0, 0, 0};
        Floats<N> weight = 1 - coarser;
        for (int left = any(coarser > 0) ? 2 : 1; left > 0; --left) {
            add_bilinear(sum, s, t, level, crisp, weight);
            level = smaller(level + 1, last_);
            weight = coarser;
        }
        if (premultiplies_) {
            const Floats<N> scale = 1 / larger(sum.a, 0x1p-20F);
            return {sum.r * scale, sum.g * scale, sum.b * scale, sum.a};
        }
        return {sum.r, sum.g, sum.b, 1};
    }

private:
    /// The two texels on either side of a coordinate, and the weight of the second.
    template <int N>
    struct Span {
        std::array<Ints<N>, 2> texels;
        Floats<N> weight;
    };

    /// From 0 to 1, whatever `x` is.
    template <int N>
    SEEDBED_INLINE static Floats<N> wrapped(const Floats<N>& x, Wrap wrap) {
        if (wrap == Wrap::mirror) {
            return clamp(1 - abs(x - 2 * floor(x * 0.5F) - 1), 0, 1);
        }
        return clamp(wrap == Wrap::repeat ? x - floor(x) : x, 0, 1);
    }

    template <int N>
    SEEDBED_INLINE static Span<N> span(const Floats<N>& x, const Ints<N>& size, Wrap wrap,
                                       const Ints<N>& crisp) {
        const Floats<N> place = x * simd::convert<float>(size) + 0.5F;
        const Ints<N> after = simd::convert<std::int32_t>(place);
        const Floats<N> fraction = place - simd::convert<float>(after);
        const Ints<N> last = size - 1;
        const bool repeats = wrap == Wrap::repeat;
        // The clamps also hold a NaN in bounds under -ffast-math.
        return {{clamp(repeats ? after - 1 + ((after == 0) & size) : after - 1, 0, last),
                 clamp(repeats ? after & (after < size) : after, 0, last)},
                select(crisp, select(fraction < 0.5F, Floats<N>(0), 1), fraction)};
    }

    template <int N>
    SEEDBED_INLINE void add_bilinear(Colors<N>& sum, const Floats<N>& s, const Floats<N>& t,
                                     const Ints<N>& level, const Ints<N>& crisp,
                                     const Floats<N>& weight) const {
        const Floats<N> shrink = simd::as<float>((127 - level) << 23);
        const Ints<N> width = larger(simd::convert<std::int32_t>(shrink * width_), 1);
        const Ints<N> height = larger(simd::convert<std::int32_t>(shrink * height_), 1);
        const Span<N> across = span(s, width, wrap_[0], crisp);
        const Span<N> down = span(t, height, wrap_[1], crisp);
        std::array<const Rgba8*, static_cast<std::size_t>(N)> images;
        SEEDBED_UNROLL
        for (int lane = 0; lane < N; ++lane) {
            images[to_size(lane)] = levels_[level[lane]].data();
        }
        for (std::size_t i = 0; i < 4; ++i) {
            std::array<std::int32_t, static_cast<std::size_t>(N)> places;
            (down.texels[i / 2] * width + across.texels[i % 2]).store(places.data());
            const Colors<N> texel = decode(Ints<N>::from([&](int lane) SEEDBED_INLINE_LAMBDA {
                std::int32_t word = 0;
                std::memcpy(&word, images[to_size(lane)] + places[to_size(lane)], sizeof(word));
                return word;
            }));
            Floats<N> share = (i % 2 == 0 ? 1 - across.weight : across.weight) *
                              (i / 2 == 0 ? 1 - down.weight : down.weight) * weight;
            if (premultiplies_) {
                share *= texel.a;
            }
            sum = {sum.r + texel.r * share, sum.g + texel.g * share, sum.b + texel.b * share,
                   sum.a + share};
        }
    }

    std::array<Wrap, 2> wrap_{};
    bool pixelated_ = false;
    /// Weighing texels by their alpha keeps the colour of transparent ones out of the edges.
    bool premultiplies_ = false;
    const Grid2<Rgba8>* levels_ = nullptr;
    int last_ = 0;
    float width_ = 0;
    float height_ = 0;
};

} // namespace seedbed::raster::detail
SEEDBED_EXACT_END
