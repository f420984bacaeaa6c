#include "peers.hpp"

#ifdef SEEDBED_HAVE_RANDOM123
#include <Random123/philox.h>
#endif

#include <bit>

namespace peers {

#ifdef SEEDBED_HAVE_RANDOM123
void philox_floats(std::span<float> out, std::uint32_t key) {
    const auto blocks = static_cast<std::uint32_t>(out.size() / 4);
    for (std::uint32_t block = 0; block < blocks; ++block) {
        const auto words = r123::Philox4x32()({{block, 0, 0, 0}}, {{key, 0}});
        for (std::size_t i = 0; i < 4; ++i) {
            out[std::size_t{block} * 4 + i] =
                static_cast<float>(static_cast<int>(words[i] >> 8U)) * 0x1p-24F;
        }
    }
}
#endif

/// xoshiro256++ as a bare loop over local variables, which no wrapper can beat.
void xoshiro_floats(std::span<float> out, std::uint32_t key) {
    std::uint64_t a = key;
    std::uint64_t b = 0x9E37'79B9'7F4A'7C15U;
    std::uint64_t c = 0xBF58'476D'1CE4'E5B9U;
    std::uint64_t d = 0x94D0'49BB'1331'11EBU;
    for (float& value : out) {
        value = static_cast<float>(static_cast<int>((std::rotl(a + d, 23) + a) >> 40U)) * 0x1p-24F;
        const std::uint64_t ac = a ^ c;
        const std::uint64_t bd = b ^ d;
        c = ac ^ (b << 17U);
        a ^= bd;
        b ^= ac;
        d = std::rotl(bd, 45);
    }
}

} // namespace peers
