// A second user of every header: a definition that is not inline would now exist twice.
#include "engine.hpp"

float noise_elsewhere(double x, double y) {
    return sb::noise::Perlin{sb::Seed{7}}(x, y);
}
