// A chunk of the default landscape to bytes and back, and to a folder in the temporary directory.
#include "support/bench.hpp"

#include <seedbed/io/world_recipe.hpp>
#include <seedbed/world/codec.hpp>
#include <seedbed/world/generator.hpp>

#include <filesystem>
#include <random>

namespace storage {
namespace {

using namespace sb::world;

/// Sixteen chunks, which are taken in turn.
const std::vector<Chunk>& samples() {
    static const std::vector<Chunk> chunks = [] {
        const Generator generator = *Generator::create<sb::noise::Perlin>({});
        std::vector<Chunk> made;
        made.reserve(16);
        for (std::int64_t i = 0; i < 16; ++i) {
            made.push_back(*generator.make_chunk({i % 4 * 3, i / 4 * 3}));
        }
        return made;
    }();
    return chunks;
}

void time_codec(benchmark::State& state, bool decoding) {
    const ChunkCodec codec(1, Recipe().layout());
    std::vector<std::vector<std::uint8_t>> files(samples().size());
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        codec.encode(files[i], samples()[i]).value();
        bytes += files[i].size();
    }
    std::size_t i = 0;
    for (auto _ : state) {
        i = (i + 1) % files.size();
        if (decoding) {
            benchmark::DoNotOptimize(*codec.decode(files[i], samples()[i].position));
        } else {
            codec.encode(files[i], samples()[i]).value();
        }
    }
    state.counters["bytes"] = static_cast<double>(bytes) / static_cast<double>(files.size());
}

void time_folder(benchmark::State& state, bool loading) {
    const auto path =
        std::filesystem::temp_directory_path() / sb::text("seedbed-", std::random_device()());
    {
        sb::io::WorldFolder folder =
            *sb::io::WorldFolder::open(path, sb::io::manifest_of(Recipe()));
        for (const Chunk& chunk : samples()) {
            folder.save(chunk).value();
        }
        std::size_t i = 0;
        for (auto _ : state) {
            const Chunk& chunk = samples()[++i % samples().size()];
            if (loading) {
                benchmark::DoNotOptimize(*folder.load(chunk.position));
            } else {
                folder.save(chunk).value();
            }
        }
    }
    std::filesystem::remove_all(path);
}

const bench::Suite suite([] {
    for (const bool reading : {false, true}) {
        bench::Job(reading ? "decode chunk" : "encode chunk")
            .ours([=](benchmark::State& state, sb::Context&) { time_codec(state, reading); });
        bench::Job(reading ? "load chunk" : "save chunk")
            .ours([=](benchmark::State& state, sb::Context&) { time_folder(state, reading); });
    }
});

} // namespace
} // namespace storage
