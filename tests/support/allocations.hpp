// Measures what a piece of code takes from the heap, through a replaced operator new.
#pragma once

#include <cstddef>

namespace support {

/// Counts from its construction on, on all threads. Keep only one at a time.
class AllocationMeter {
public:
    AllocationMeter();

    [[nodiscard]] std::size_t count() const;
    /// The most bytes that were live at once, above those live at the start.
    [[nodiscard]] std::size_t peak_bytes() const;

private:
    std::size_t count_before_;
    std::size_t live_before_;
};

/// How often the second of two calls of `job` allocates.
template <class Job>
std::size_t warm_allocations(const Job& job) {
    job();
    const AllocationMeter meter;
    job();
    return meter.count();
}

} // namespace support
