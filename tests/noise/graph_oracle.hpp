// Random fields, each with a plain twin: a recursive function in doubles, from the definitions.
#pragma once

#include <seedbed/noise.hpp>
#include <seedbed/random.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace graphs {

namespace noise = seedbed::noise;
using noise::Field;
using Point = std::vector<double>;
using Plain = std::function<double(const Point&)>;

struct Twin {
    Field field;
    Plain plain;
};

inline double unit(double t) {
    return std::clamp(t, 0.0, 1.0);
}

inline double ease(double t) {
    return unit(t) * unit(t) * (3 - 2 * unit(t));
}

inline double fillet(double a, double b, double width) {
    return width > 0 ? std::pow(std::max(width - std::abs(a - b), 0.0), 2) / (4 * width) : 0;
}

inline double quotient(double a, double b) {
    return b == 0 ? 0 : a / b;
}

inline double modulo(double a, double b) {
    return a - b * std::floor(quotient(a, b));
}

class Maker {
public:
    explicit Maker(int seed) : seed_(seed) {}

    double between(double lo, double hi) {
        return static_cast<float>(lo + (hi - lo) * static_cast<double>(draw() >> 40U) * 0x1p-24);
    }

    std::size_t below(std::size_t count) { return draw() % count; }

    Point point(std::size_t dimensions, double lo, double hi) {
        Point drawn(dimensions);
        std::generate(drawn.begin(), drawn.end(), [&] { return between(lo, hi); });
        return drawn;
    }

    /// `wild` fields get numbers that overflow, and so part from their twins.
    Twin make(std::size_t dimensions, int depth, bool wild = false) {
        wild_ = wild;
        std::vector<Twin>& earlier = made_[dimensions];
        if (depth == 0) {
            return !earlier.empty() && below(6) == 0 ? earlier[below(earlier.size())]
                                                     : leaf(dimensions);
        }
        const Twin a = make(dimensions, depth - 1, wild);
        const Twin b = make(dimensions, static_cast<int>(below(seedbed::to_size(depth))), wild);
        const Twin c = make(dimensions, 0, wild);
        Twin made = below(3) == 0 ? moved(dimensions, a, b, depth) : shaped(a, b, c);
        if (depth < 3) {
            earlier.push_back(made);
        }
        return made;
    }

private:
    std::uint64_t draw() { return seed_.at(draws_++).value(); }

    Twin leaf(std::size_t dimensions) {
        const double frequency = between(0.01, 0.2);
        const auto source = noise::fractal(noise::Perlin{seedbed::Seed{draw()}}, {frequency, 2});
        const Point where = point(dimensions, -9, 9);
        const Point slope = point(dimensions, -0.1, 0.1);
        const double number =
            wild_ ? std::array{0.0, 1e18, -1e18, 1e-39, -3e9}[below(5)] : between(-2, 2);
        const auto norm = static_cast<noise::Norm>(below(3));
        switch (below(6)) {
        case 0:
            return {number, [=](const Point&) { return number; }};
        case 1:
            return {noise::plane(slope, where), [=](const Point& p) {
                        double sum = 0;
                        for (std::size_t i = 0; i < p.size(); ++i) {
                            sum += (p[i] - where[i]) * slope[i];
                        }
                        return sum;
                    }};
        case 2:
            return {
                noise::distance_to(where, norm) / 32, [=](const Point& p) {
                    std::array<double, 3> sums{};
                    for (std::size_t i = 0; i < p.size(); ++i) {
                        const double side = std::abs(p[i] - where[i]);
                        sums = {std::hypot(sums[0], side), sums[1] + side, std::max(sums[2], side)};
                    }
                    return sums[static_cast<std::size_t>(norm)] / 32;
                }};
        default:
            if (dimensions == 4) {
                return {noise::extrude(noise::field<3>(source), 2),
                        [=](const Point& p) { return source(p[0], p[1], p[3]); }};
            }
            return {dimensions == 2 ? noise::field<2>(source) : noise::field<3>(source),
                    [=](const Point& p) {
                        return p.size() == 2 ? source(p[0], p[1]) : source(p[0], p[1], p[2]);
                    }};
        }
    }

    Twin shaped(const Twin& first, const Twin& second, const Twin& third) {
        using Formula = double (*)(double a, double b, double c);
        const Field& f = first.field;
        const Field& g = second.field;
        const Field& h = third.field;
        using namespace noise;
        // clang-format off
        const std::vector<std::pair<Field, Formula>> choices = {
            {f + g, [](double a, double b, double) { return a + b; }},
            {f - g, [](double a, double b, double) { return a - b; }},
            {f * g, [](double a, double b, double) { return a * b; }},
            {-f * f, [](double a, double, double) { return -a * a; }},
            {f / (g + 1), [](double a, double b, double) { return quotient(a, b + 1); }},
            {minimum(f, g), [](double a, double b, double) { return std::min(a, b); }},
            {maximum(f, g), [](double a, double b, double) { return std::max(a, b); }},
            {smooth_minimum(f, g, h + 1), [](double a, double b, double c) { return std::min(a, b) - fillet(a, b, c + 1); }},
            {smooth_maximum(f, g, h), [](double a, double b, double c) { return std::max(a, b) + fillet(a, b, c); }},
            {clamped(f, g, 0.5), [](double a, double b, double) { return std::min(std::max(a, b), 0.5); }},
            {absolute(f), [](double a, double, double) { return std::abs(a); }},
            {square_root(f), [](double a, double, double) { return std::copysign(std::sqrt(std::abs(a)), a); }},
            {hypotenuse(f, g), [](double a, double b, double) { return std::hypot(a, b); }},
            {round_down(f * 3), [](double a, double, double) { return std::floor(a * 3); }},
            {noise::modulo(f, g + 0.125), [](double a, double b, double) { return graphs::modulo(a, b + 0.125); }},
            {ping_pong(f, 0.25), [](double a, double, double) { return std::abs(std::remainder(a, 0.5)); }},
            {sine(f * 5), [](double a, double, double) { return std::sin(a * 5); }},
            {power(f, sine(g) + 1.5), [](double a, double b, double) { return std::pow(std::abs(a), std::sin(b) + 1.5); }},
            {power(f, 3), [](double a, double, double) { return a * a * a; }},
            {blend(f, g, h + 0.5), [](double a, double b, double c) { return std::lerp(a, b, unit(c + 0.5)); }},
            {smoothstep(0.5, -0.25, f), [](double a, double, double) { return ease((0.5 - a) / 0.75); }},
            {select(f, g, h, 0.125), [](double a, double b, double c) { return c < 0.125 ? a : b; }},
            {select(f, g, h, 0, 0.25), [](double a, double b, double c) { return std::lerp(a, b, ease(2 * c + 0.5)); }},
            {remap(f, -1, 3, g, 2), [](double a, double b, double) { return std::lerp(b, 2.0, (a + 1) / 4); }},
            {terrace(f, 0.25), [](double a, double, double) { return std::round(a * 4) / 4; }},
            {terrace(f, 0.5, 0.5 + sine(g) / 4), [](double a, double b, double) {
                return (std::floor(2 * a) + ease((graphs::modulo(2 * a, 1) - 0.5) / (0.5 + std::sin(b) / 4) + 0.5)) / 2; }},
            {curve(f, {{-1, 2}, {0, -1}, {0.5, 0}}, false), [](double a, double, double) { return 2 - 3 * unit(a + 1) + unit(2 * a); }},
            {curve(f, {{-1, 2}, {0, -1}, {0.5, 0}}), [](double a, double, double) { return 2 - 3 * ease(a + 1) + ease(2 * a); }},
        };
        // clang-format on
        const auto& choice = choices[below(choices.size())];
        return {choice.first, [=, formula = choice.second](const Point& p) {
                    return formula(first.plain(p), second.plain(p), third.plain(p));
                }};
    }

    Twin moved(std::size_t dimensions, const Twin& input, const Twin& other, int depth) {
        const auto at = [](const Field& field, const Plain& plain,
                           const std::function<void(Point&)>& move) {
            return Twin{field, [=](Point p) { return move(p), plain(p); }};
        };
        if (input.field.dimensions() == 0) {
            return input;
        }
        const Point scale = point(dimensions, -0.3, wild_ ? 1e7 : 2);
        const Point offset = point(dimensions, -50, 50);
        const std::size_t axis = below(dimensions);
        const double angle = between(-3, 3);
        std::vector<Field> push(dimensions);
        push[axis] = other.field * 6;
        const std::size_t kind = below(5);
        if (kind == 0) {
            return at(noise::domain_offset(noise::domain_scale(input.field, scale), offset),
                      input.plain, [=](Point& p) {
                          for (std::size_t i = 0; i < p.size(); ++i) {
                              p[i] = (p[i] + offset[i]) * scale[i];
                          }
                      });
        }
        if (kind == 1) {
            const std::size_t about = dimensions == 2 ? 2 : axis % 3;
            std::array<double, 3> pole{};
            pole[about] = 2;
            return at(noise::domain_rotate(input.field, angle * 180 / seedbed::math::pi, pole),
                      input.plain, [=](Point& p) {
                          double& u = p[(about + 1) % 3];
                          double& v = p[(about + 2) % 3];
                          const double turned = u * std::cos(angle) - v * std::sin(angle);
                          v = u * std::sin(angle) + v * std::cos(angle);
                          u = turned;
                      });
        }
        if (kind == 2) {
            return at(noise::domain_displace(input.field, push), input.plain,
                      [=](Point& p) { p[axis] += 6 * other.plain(p); });
        }
        const auto place = static_cast<std::ptrdiff_t>(axis);
        if (dimensions == 4 || (kind == 3 && dimensions == 3)) {
            const Twin lower = make(dimensions - 1, depth - 1, wild_);
            return at(noise::extrude(lower.field, axis), lower.plain,
                      [=](Point& p) { p.erase(p.begin() + place); });
        }
        const Twin higher = make(dimensions + 1, depth - 1, wild_);
        return at(noise::slice(higher.field, axis, angle), higher.plain,
                  [=](Point& p) { p.insert(p.begin() + place, angle); });
    }

    seedbed::Seed seed_;
    std::uint64_t draws_ = 0;
    bool wild_ = false;
    /// By dimensions, for later fields to share.
    std::array<std::vector<Twin>, 5> made_;
};

} // namespace graphs
