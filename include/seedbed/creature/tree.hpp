// The tree of a body's parts: checks it, and finds and sets where a part lies at rest.
#pragma once

#include <seedbed/core/names.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/creature/basis.hpp>
#include <seedbed/creature/body.hpp>

#include <string_view>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::creature {
namespace detail {

inline constexpr std::size_t no_parent = SIZE_MAX;

[[nodiscard]] inline std::string label_of(const Body& body, std::size_t part) {
    return text("parts[", part, "] (\"", body.parts[part].name, "\")");
}

/// The index of each part's parent, if the body is valid and one tree.
inline Result<std::vector<std::size_t>> parents_of(const Body& body) {
    const std::size_t count = body.parts.size();
    if (count == 0) {
        return invalid_input("parts is empty: a body needs at least one");
    }
    if (count > part_limit) {
        return limit_exceeded("the body has ", count, " parts: the limit is ", part_limit);
    }
    SEEDBED_TRY(validate(body));
    SEEDBED_TRY(require_distinct_names(body.parts, "parts"));
    std::vector<std::size_t> parents(count, no_parent);
    std::size_t root = no_parent;
    for (std::size_t i = 0; i < count; ++i) {
        if (!body.parts[i].parent.empty()) {
            const auto found = find_name(body.parts, body.parts[i].parent, "parent");
            if (!found) {
                return found.error().within(label_of(body, i));
            }
            parents[i] = *found;
        } else if (root != no_parent) {
            return invalid_input(label_of(body, i), " needs a parent, as ", label_of(body, root),
                                 " is the root");
        } else {
            root = i;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        std::size_t above = parents[i];
        for (std::size_t steps = 0; above != no_parent && steps < count; ++steps) {
            if (above == i) {
                return invalid_input(label_of(body, i), " is its own ancestor, by way of \"",
                                     body.parts[i].parent, "\": the parents form a cycle");
            }
            above = parents[above];
        }
    }
    return parents;
}

/// The place and axes in which a part's position is given.
struct Anchor {
    std::size_t part;
    Vec3 origin = {0, 0, 0};
    Basis basis{};
};

inline Result<Anchor> anchor_of(const Body& body, std::string_view name) {
    const auto parents = parents_of(body);
    SEEDBED_TRY(parents);
    const auto part = find_name(body.parts, name, "part");
    SEEDBED_TRY(part);
    Anchor anchor = {*part};
    for (std::size_t i = (*parents)[*part]; i != no_parent; i = (*parents)[i]) {
        const Basis turn = basis_of(body.parts[i].rotation);
        anchor.origin = body.parts[i].position + turn.apply(anchor.origin);
        anchor.basis = turn.after(anchor.basis);
    }
    return anchor;
}

} // namespace detail

/// Where a part lies at rest, from the point on the ground that the body stands on.
inline Result<Vec3> place_of(const Body& body, std::string_view name) {
    const auto anchor = detail::anchor_of(body, name);
    SEEDBED_TRY(anchor);
    return Vec3(anchor->origin + anchor->basis.apply(body.parts[anchor->part].position));
}

/// Changes a part's `position` so that it lies at `place`. Its children come along.
inline Result<> move_to(Body& body, std::string_view name, const Vec3& place) {
    const auto anchor = detail::anchor_of(body, name);
    SEEDBED_TRY(anchor);
    Part moved = body.parts[anchor->part];
    moved.position = anchor->basis.undo(place - anchor->origin);
    if (const Result<> valid = validate(moved); !valid) {
        return valid.error().within(detail::label_of(body, anchor->part));
    }
    body.parts[anchor->part].position = moved.position;
    return {};
}

} // namespace seedbed::creature
SEEDBED_EXACT_END
