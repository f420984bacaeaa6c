// Makes a landscape on every core and saves it as land.glb.
#include <seedbed/io.hpp>
#include <seedbed/terrain.hpp>
#include <seedbed/threads.hpp>

#include <cstdio>

namespace sb = seedbed;

int main() {
    sb::threads::Pool pool;
    sb::Context ctx;
    ctx.executor = &pool;

    const auto saved =
        sb::terrain::make_mesh({.seed = sb::Seed{"mossy"}, .closed = true}, ctx)
            .and_then([](const sb::Mesh& mesh) { return sb::io::write_glb("land.glb", mesh); });
    std::puts(saved ? "wrote land.glb" : saved.error().message.c_str());
    return saved ? 0 : 1;
}
