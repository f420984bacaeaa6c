#include "../support/contexts.hpp"
#include "golden.hpp"

#include <cstdio>

int main() {
    int failed = 0;
    for (const golden::Case* pinned : golden::Case::all()) {
        bool agrees = true;
        support::for_each_context([&](sb::Context& ctx) {
            golden::Digest digest;
            pinned->run(digest, ctx);
            if (digest.value() != pinned->expected) {
                agrees = false;
                std::printf("%s: 0x%016llXU with %d lanes on %d threads\n", pinned->name,
                            static_cast<unsigned long long>(digest.value()), ctx.lane_limit,
                            ctx.executor != nullptr ? 2 : 1);
            }
        });
        failed += agrees ? 0 : 1;
    }
    std::printf("%d of %zu golden hashes differ, at up to %d lanes\n", failed,
                golden::Case::all().size(), sb::simd::widest());
    return failed == 0 ? 0 : 1;
}
