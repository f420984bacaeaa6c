// A small thread pool for hosts without a job system. See docs/core.md.
#pragma once

#include <seedbed/core/hide_macros.hpp>
//
#include <seedbed/threads/pool.hpp>
//
#include <seedbed/core/restore_macros.hpp>
