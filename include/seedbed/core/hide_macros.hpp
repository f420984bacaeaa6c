// Each module's door opens with this and closes with restore_macros.hpp, because parts of libstdc++
// do not compile under a host's `min` and `max` macros. Both are included many times on purpose.

// The first libstdc++ header removes the two macros for good, and hosts may rely on that.
#include <cstddef>

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
