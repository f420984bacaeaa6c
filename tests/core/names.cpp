#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/core/names.hpp>

#include <vector>

namespace {

TEST_CASE("the first repeated or empty name is found in lists of any length") {
    struct Thing {
        std::string name;
    };
    for (const std::size_t count : {9U, 256U, 257U, 65'536U}) {
        std::vector<Thing> things(count);
        for (std::size_t i = 0; i < count; ++i) {
            things[i].name = sb::text("thing ", i);
        }
        const auto distinct = [&] { return sb::require_distinct_names(things, "things"); };
        const std::size_t allocations = support::warm_allocations([&] { distinct().value(); });
        CHECK((allocations == 0 || count > 256));
        things.back().name = "thing 0";
        CHECK_ERROR("is also that of things[0]", distinct());
        things[7].name = "thing 5";
        CHECK_ERROR(R"(things[7].name "thing 5" is also that of things[5])", distinct());
        things[6].name = "";
        CHECK_ERROR("things[6] needs a name", distinct());
    }
}

} // namespace
