#include "automata/oracle.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/automata.hpp>

#include <cmath>

namespace ca = sb::automata;

TEST_CASE("any rule, border and size agrees with a byte a cell") {
    std::vector<sb::Extent2> sizes(4, {4200, 515});
    for (const int width : {1, 2, 3, 63, 64, 65, 128, 150}) {
        for (const int height : {1, 2, 3, 7, 8, 9, 30, 256, 257, 515}) {
            sizes.insert(sizes.end(), 8, {width, height});
        }
    }
    std::vector<ca::BitGrid> expected;
    support::for_each_context([&](sb::Context& ctx) {
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            const sb::Seed seed{i};
            const ca::Rule rule{static_cast<std::uint16_t>(seed.at(0).value() % 512),
                                static_cast<std::uint16_t>(seed.at(1).value() % 512)};
            const ca::StepOptions options{1 + static_cast<int>(seed.at(2).value() % 3),
                                          static_cast<ca::Border>(i % 4)};
            ca::BitGrid bits(sizes[i]);
            ca::fill(bits.view(), seed, 0.25F * static_cast<float>(1 + i % 3)).value();
            if (expected.size() == i) {
                oracle::ByteAutomaton plain(bits);
                for (int done = 0; done < options.steps; ++done) {
                    plain.step(rule, options.border);
                }
                ca::pack(expected.emplace_back(sizes[i]).view(), plain.cells(), [](int cell) {
                    return cell != 0;
                }).value();
            }
            ca::step(bits.view(), rule, options, ctx).value();
            CAPTURE(i, ctx.lane_limit);
            REQUIRE((bits == expected[i]));
        }
    });
}

TEST_CASE("a glider comes home round a torus") {
    ca::BitGrid bits({67, 67});
    for (const auto& [x, y] : {sb::Extent2{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
        bits.set(x, y);
    }
    const ca::BitGrid start = bits;
    sb::Context ctx;
    const auto fly = [&](int steps) {
        ca::step(bits.view(), {}, {steps, ca::Border::wrap}, ctx).value();
    };
    fly(0);
    fly(4 * 67 - 1);
    CHECK((bits != start));
    fly(1);
    CHECK(support::warm_allocations([&] { fly(4 * 67 * 5); }) == 0);
    CHECK((bits == start));
}

TEST_CASE("a fill has its density, extends a smaller one, and survives a round trip") {
    ca::BitGrid bits({333, 301});
    for (const float density : {0.0F, 1.0F, 0.01F, 0.9F, 0.45F}) {
        REQUIRE_OK(ca::fill(bits.view(), sb::Seed{3}, density));
        const double share = static_cast<double>(ca::population(bits.view())) / (333 * 301);
        CHECK(std::abs(share - density) <= 0.013 * std::sqrt(density * (1 - density)));
    }
    sb::Grid2<char> letters(bits.extent());
    REQUIRE_OK(ca::unpack(letters.view(), bits.view(), '.', '#'));
    ca::BitGrid corner({70, 9});
    ca::BitGrid filled({70, 9});
    REQUIRE_OK(ca::pack(corner.view(), letters.view().part({}, {70, 9}),
                        [](char letter) { return letter == '#'; }));
    REQUIRE_OK(ca::fill(filled.view(), sb::Seed{3}, 0.45F));
    CHECK((corner == filled));
    corner.set(69, 8, !corner(69, 8));
    CHECK(corner(69, 8) != filled(69, 8));

    CHECK_ERROR("the grid is 333x301, but must be 70x9",
                ca::unpack(letters.view(), corner.view(), '.', '#'));
    CHECK_ERROR("density must be from 0 to 1", ca::fill(bits.view(), {}, NAN));
    CHECK_ERROR("no cells: its size is -5x4", ca::step(ca::BitGrid({-5, 4}).view(), {}));
    CHECK_ERROR("steps must be at least 0", ca::step(bits.view(), {}, {.steps = -1}));
    CHECK_ERROR("more than 8 neighbours", ca::step(bits.view(), {.birth = 512}));
}

TEST_CASE("rules are read as people type them") {
    const auto read = [](std::string_view source) {
        const sb::Result<ca::Rule> rule = ca::parse_rule(source);
        return rule ? to_string(*rule) : rule.error().message;
    };
    for (const char* source : {"B678/S345678", "b678s345678", " S345678 / b876\n", "345678/678",
                               "B6-8/S3 - 8", "B 6, 7, 8, S 3-5, 6-8", "B6678/S3-33-8"}) {
        CHECK(read(source) == "B678/S345678");
    }
    CHECK(read("B2/S") == "B2/S");
    CHECK(read("/02") == "B02/S");
    for (const auto& [source, message] : {std::array{"", "column 1: expected B or S"},
                                          {"life", "column 1: expected B or S"},
                                          {"B39/S23", "column 3: expected a digit from 0 to 8"},
                                          {"B3", "column 3: expected S"},
                                          {"B3/23", "column 4: expected S"},
                                          {"S3/S2", "column 4: expected B"},
                                          {"23", "column 3: expected /"},
                                          {"B5-3/S", "column 4: expected a digit from 5 to 8"},
                                          {"B3/S2-", "column 7: expected a digit from 2 to 8"},
                                          {"B3/S23/C4", "column 7: expected a digit"}}) {
        CHECK_ERROR(message, ca::parse_rule(source));
    }
    for (std::uint16_t counts = 0; counts < 512; ++counts) {
        const ca::Rule rule{counts, static_cast<std::uint16_t>(counts * 77 % 512)};
        REQUIRE((*ca::parse_rule(to_string(rule)) == rule));
    }
}
