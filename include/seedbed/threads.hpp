// A small thread pool for hosts without a job system. See docs/core.md.
#pragma once

#include <seedbed/threads/pool.hpp>
