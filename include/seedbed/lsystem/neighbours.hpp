// Links each symbol of a bracketed word to its neighbours in the tree that the word describes, in
// two passes, so that finding a context takes the same time however much lies between.
#pragma once

#include <seedbed/core/scratch.hpp>
#include <seedbed/lsystem/word.hpp>

#include <cstdint>

namespace seedbed::lsystem {

/// What a symbol means to the search for a context.
enum class Role : std::uint8_t { plain, ignored, opens_branch, closes_branch };

namespace detail {

/// Ignored symbols are passed over, and the size of the word stands for "none".
struct Neighbours {
    /// The symbol before this one on the way to the root. For a "[", its "]".
    std::uint32_t* before = nullptr;
    /// The first symbol from this one on that is not in a side branch; maybe the "]" of its own.
    std::uint32_t* onward = nullptr;
};

template <class RoleAt>
Result<Neighbours> link_neighbours(std::uint32_t size, const RoleAt& role_at, Scratch& scratch) {
    std::uint32_t* const before = scratch.take<std::uint32_t>(size + 1).data();
    std::uint32_t* const onward = scratch.take<std::uint32_t>(size + 1).data();
    std::uint32_t last = size;
    // Until the second pass, `onward` chains the open brackets into a stack.
    std::uint32_t open = size;
    for (std::uint32_t i = 0; i < size; ++i) {
        const Role role = role_at(i);
        before[i] = last;
        last = role == Role::plain ? i : last;
        if (role == Role::opens_branch) {
            onward[i] = open;
            open = i;
        } else if (role == Role::closes_branch) {
            if (open == size) {
                return unbalanced("]", i);
            }
            last = before[open];
            before[open] = i;
            open = onward[open];
        }
    }
    if (open != size) {
        return unbalanced("[", open);
    }
    before[size] = size;
    std::uint32_t next = onward[size] = size;
    for (std::uint32_t i = size; i-- > 0;) {
        const Role role = role_at(i);
        next =
            role == Role::opens_branch ? onward[before[i] + 1] : (role == Role::ignored ? next : i);
        onward[i] = next;
    }
    return Neighbours{before, onward};
}

} // namespace detail
} // namespace seedbed::lsystem
