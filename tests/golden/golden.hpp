// Pins every generator's output with a hash. This program has no test framework, so that it
// builds for any target; tests/golden/matrix runs it under many compilers and flags.
#pragma once

#include <seedbed/core/context.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace sb = seedbed;

namespace golden {

/// FNV-1a over the bytes of values that have no padding.
class Digest {
public:
    template <class T>
    void add(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
        for (std::size_t i = 0; i < sizeof(T); ++i) {
            state_ = (state_ ^ bytes[i]) * 0x100'0000'01B3U;
        }
    }

    template <class Range>
    void add_all(const Range& values) {
        for (const auto& value : values) {
            add(value);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0xCBF2'9CE4'8422'2325U;
};

/// Declare one at namespace scope. A changed hash needs a new `output_version` in its module.
/// A case must build its input from integers or exact float steps, as it is host code.
struct Case {
    using Run = void (*)(Digest& digest, sb::Context& ctx);

    const char* name;
    std::uint64_t expected;
    Run run;

    Case(const char* case_name, std::uint64_t case_expected, Run case_run)
        : name(case_name), expected(case_expected), run(case_run) {
        all().push_back(this);
    }

    static std::vector<const Case*>& all() {
        static std::vector<const Case*> cases;
        return cases;
    }
};

} // namespace golden
