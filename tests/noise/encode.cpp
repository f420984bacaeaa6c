#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/noise.hpp>

TEST_CASE("encoding is within half a step of the exact value, and clamps") {
    sb::Grid2<float> values({37, 70});
    for (std::size_t i = 0; i < values.size(); ++i) {
        values.data()[i] = static_cast<float>(i) / 1100 - 1.2F;
    }
    support::for_each_context([&](sb::Context& ctx) {
        sb::Grid2<std::uint16_t> image(values.extent());
        REQUIRE_OK(sb::noise::encode(image.view(), values.view(), ctx));
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double exact = std::clamp((values.data()[i] + 1.0) / 2, 0.0, 1.0) * 65535;
            REQUIRE(std::abs(image.data()[i] - exact) < 0.505);
        }
    });
    sb::Grid2<std::uint16_t> other({37, 69});
    CHECK_ERROR("37x69, but must be 37x70", sb::noise::encode(other.view(), values.view()));
}
