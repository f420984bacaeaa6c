// A borrowed array whose elements lie a fixed number of bytes apart: one attribute of a vertex.
#pragma once

#include <seedbed/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>

namespace seedbed {

/// Elements are copied as bytes, so a Strided<Vec3> may point at any engine's three floats.
template <class T>
class Strided {
public:
    using Value = std::remove_const_t<T>;
    using Address = std::conditional_t<std::is_const_v<T>, const void*, void*>;

    Strided() = default;

    /// `stride` is in bytes: `Strided<const Vec3>(&vertices[0].position, count, sizeof(Vertex))`.
    Strided(Address first, std::size_t count, std::size_t stride = sizeof(T))
        : first_(static_cast<Byte*>(first)), count_(count), stride_(stride) {}

    /// Borrows a vector, array or span of T.
    template <class Range>
    requires requires(Range& range) {
        { range.data() } -> std::convertible_to<T*>;
    }
    Strided(Range&& range) // NOLINT(bugprone-forwarding-reference-overload): constrained above
        : Strided(range.data(), range.size(), sizeof(*range.data())) {}

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::size_t stride() const { return stride_; }

    [[nodiscard]] Address address(std::size_t index) const { return first_ + index * stride_; }

    [[nodiscard]] Value operator[](std::size_t index) const {
        SEEDBED_ASSERT(index < count_);
        Value value;
        std::memcpy(static_cast<void*>(&value), address(index), sizeof(T));
        return value;
    }

    void set(std::size_t index, const Value& value) const {
        SEEDBED_ASSERT(index < count_);
        std::memcpy(address(index), &value, sizeof(T));
    }

private:
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;

    Byte* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = sizeof(T);
};

} // namespace seedbed
