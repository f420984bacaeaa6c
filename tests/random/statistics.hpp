// A chi-squared test, for telling whether draws follow their distribution.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

/// Whether `draw()`, which gives a bin, hits the bins in these proportions. A fair draw misses
/// about one time in 100,000, and the seeds are fixed.
template <class Draw>
bool follows(const std::vector<double>& shares, const Draw& draw, int draws = 200'000) {
    std::vector<double> hits(shares.size());
    for (int i = 0; i < draws; ++i) {
        ++hits.at(static_cast<std::size_t>(draw()));
    }
    double total = 0;
    for (const double share : shares) {
        total += share;
    }
    double chi_squared = 0;
    for (std::size_t bin = 0; bin < shares.size(); ++bin) {
        const double expected = draws * shares[bin] / total;
        chi_squared += hits[bin] == expected ? 0 : std::pow(hits[bin] - expected, 2) / expected;
    }
    const auto freedom = static_cast<double>(shares.size() - 1);
    return chi_squared < freedom + 5 * std::sqrt(2 * freedom) + 10;
}

template <class Draw>
bool is_even(std::size_t bins, const Draw& draw) {
    return follows(std::vector<double>(bins, 1), draw);
}
