// A counted reference to a block of bytes. It is half the size of a shared_ptr, needs one
// allocation, and can tell safely that no other thread still reads the block.
#pragma once

#include <seedbed/core/config.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace seedbed::world::detail {

class SharedBytes {
public:
    SharedBytes() = default;

    /// Uninitialised, and aligned to 8.
    explicit SharedBytes(std::size_t size)
        : head_(::new (::operator new(sizeof(Head) + size))
                    Head{1, static_cast<std::uint32_t>(size)}) {}

    SharedBytes(const SharedBytes& other) noexcept : head_(other.head_) {
        if (head_ != nullptr) {
            head_->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }

    SharedBytes(SharedBytes&& other) noexcept : head_(std::exchange(other.head_, nullptr)) {}

    SharedBytes& operator=(SharedBytes other) noexcept {
        std::swap(head_, other.head_);
        return *this;
    }

    ~SharedBytes() {
        if (head_ != nullptr && head_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            release(head_);
        }
    }

    [[nodiscard]] bool empty() const { return head_ == nullptr; }
    [[nodiscard]] bool same_as(const SharedBytes& other) const { return head_ == other.head_; }
    /// With the count in front.
    [[nodiscard]] std::size_t footprint() const { return empty() ? 0 : sizeof(Head) + size(); }

    // The rest need a block.
    [[nodiscard]] bool unique() const { return head_->owners.load(std::memory_order_acquire) == 1; }
    [[nodiscard]] std::size_t size() const { return head_->size; }
    [[nodiscard]] std::uint8_t* data() const { return reinterpret_cast<std::uint8_t*>(head_ + 1); }

private:
    struct Head {
        std::atomic<std::uint32_t> owners;
        std::uint32_t size;
    };

    // Out of line, or GCC 12 takes two owners' destructors for a use after free.
    SEEDBED_NOINLINE static void release(Head* head) { ::operator delete(head); }

    Head* head_ = nullptr;
};

} // namespace seedbed::world::detail
