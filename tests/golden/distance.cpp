#include "../distance/masks.hpp"
#include "golden.hpp"

#include <seedbed/distance.hpp>

namespace {

void digest_distances(golden::Digest& digest, sb::Context& ctx) {
    for (const masks::Mask& mask : {masks::leaves({131, 77}, 6, 50), masks::noise({67, 40}, 9),
                                    masks::disc({90, 80}), masks::one_zero({5000, 4})}) {
        sb::Grid2<float> out(mask.extent());
        sb::distance::transform(out.view(), mask.view(), {}, ctx).value();
        digest.add_all(out);
        sb::distance::signed_transform(out.view(), mask.view(), {.limit = 4500}, ctx).value();
        digest.add_all(out);
    }
}

const golden::Case distance_transforms("distance/transforms", 0xF4FE6979BCBE81AAU,
                                       digest_distances);

} // namespace
