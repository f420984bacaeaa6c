#include "golden.hpp"

#include <seedbed/random.hpp>

#include <random>

namespace {

const golden::Case shuffles("random/shuffle and integers", 0xA9B969D5D0E29320U,
                            [](golden::Digest& digest, sb::Context& /*ctx*/) {
                                for (const sb::Seed seed :
                                     {sb::Seed{42}, sb::Seed{"\xC3\xA9"},
                                      sb::Seed{-1}.child("props").at(-3, 4)}) {
                                    sb::random::Rng rng(seed);
                                    std::array digits = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
                                    sb::random::shuffle(rng, digits);
                                    digest.add(digits);
                                    for (int i = 0; i < 100; ++i) {
                                        digest.add(sb::random::integer(rng, -i, 1000));
                                    }
                                }
                            });

template <class Generator>
void digest_distributions(golden::Digest& digest, Generator generator, sb::Context& ctx) {
    namespace rnd = sb::random;
    const auto table = rnd::WeightedTable::create({0.1, 0.7, 0, 3.3}).value();
    for (int i = 0; i < 3000; ++i) {
        digest.add(rnd::below(generator, std::uint64_t{3} << 40U));
        digest.add(rnd::uniform(generator, -0.1F, 7.7F));
        digest.add(rnd::uniform(generator, -0.1, 7.7));
        digest.add(rnd::chance(generator, 0.3));
        digest.add(rnd::normal(generator, 0.1, 1.7));
        digest.add(static_cast<int>(table(generator)));
        digest.add(rnd::in_disc(generator));
        digest.add(rnd::on_circle(generator));
        digest.add(rnd::in_sphere(generator));
        digest.add(rnd::on_sphere(generator));
    }
    std::array<int, 20> picks{};
    rnd::sample(generator, 50, picks, ctx).value();
    digest.add(picks);
}

const golden::Case distributions("random/distributions", 0x8787E6EE632CF927U,
                                 [](golden::Digest& digest, sb::Context& ctx) {
                                     digest_distributions(digest, sb::random::Rng(sb::Seed{1}),
                                                          ctx);
                                     digest_distributions(digest, std::minstd_rand(1), ctx);
                                 });

const golden::Case bulk("random/fill", 0xC9C3A128F0467FB3U,
                        [](golden::Digest& digest, sb::Context& ctx) {
                            std::vector<float> floats(40'001);
                            std::vector<std::uint32_t> words(1001);
                            sb::random::fill(floats, sb::Seed{1}, ctx).value();
                            sb::random::fill(words, sb::Seed{2}, ctx).value();
                            digest.add_all(floats);
                            digest.add_all(words);
                        });

} // namespace
