// Work that a World hands to the host's scheduler. A job and the world share one task, and settle
// with a single atomic who runs it, so a job may be run late, twice or never.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/result.hpp>

#include <atomic>
#include <memory>
#include <utility>

namespace seedbed::world {

enum class JobKind {
    load,   ///< Reads or generates a chunk.
    save,   ///< Writes one.
    mesh,   ///< Meshes one, or changes its level of detail.
    remesh, ///< Shows edits. A player is waiting, so run it before the others.
};

namespace detail {

class Task {
public:
    const JobKind kind;

    explicit Task(JobKind task_kind) : kind(task_kind) {}
    virtual ~Task() = default;

    /// Does the work, unless another thread has started it or it was cancelled.
    void run(Context& ctx) {
        if (!claim()) {
            return;
        }
        // The world must see the task end even if a host's service throws.
        struct Finish {
            Task& task;
            Context& ctx;
            const std::atomic<bool>* hosts_flag;
            ~Finish() {
                ctx.cancel = hosts_flag;
                task.finish();
            }
        };
        const Finish finish{*this, ctx, ctx.cancel};
        ctx.cancel = kind == JobKind::save ? nullptr : &cancelled_;
        outcome_ = work(ctx);
    }

    /// Ends it at once if it has not started, and otherwise asks it to stop.
    void cancel() {
        cancelled_.store(true, std::memory_order_relaxed);
        take_back();
    }

    /// Ends it only if it has not started.
    void take_back() {
        if (claim()) {
            outcome_ = Error{ErrorCode::cancelled, {}};
            cancelled_.store(true, std::memory_order_relaxed);
            finish();
        }
    }

    [[nodiscard]] bool queued() const { return phase_.load(std::memory_order_relaxed) == waiting; }
    [[nodiscard]] bool finished() const { return phase_.load(std::memory_order_acquire) == ended; }

    /// Returns once no thread is running it.
    void wait() const { phase_.wait(running, std::memory_order_acquire); }

    /// Only once it has finished.
    [[nodiscard]] const Result<>& outcome() const { return outcome_; }

    /// Gives the result to the world, on the world's thread, once the task has finished.
    virtual void land() = 0;

protected:
    /// Touches only the task's own members and the services.
    virtual Result<> work(Context& ctx) = 0;

    /// Whether it went wrong, rather than being cancelled.
    [[nodiscard]] bool failed() const {
        return !outcome_ && !(outcome_.error().code == ErrorCode::cancelled &&
                              cancelled_.load(std::memory_order_relaxed));
    }

private:
    static constexpr int waiting = 0;
    static constexpr int running = 1;
    static constexpr int ended = 2;

    bool claim() {
        int expected = waiting;
        return phase_.compare_exchange_strong(expected, running, std::memory_order_acquire);
    }

    void finish() {
        phase_.store(ended, std::memory_order_release);
        phase_.notify_all();
    }

    std::atomic<int> phase_ = waiting;
    std::atomic<bool> cancelled_ = false;
    Result<> outcome_ = Error{ErrorCode::invalid_input, "a job threw"};
};

} // namespace detail

/// A handle that may be copied, run on any thread, dropped, or kept past the end of its World.
/// There is nothing to hand back: the next World::update finds the result.
class Job {
public:
    /// Does nothing.
    Job() = default;
    explicit Job(std::shared_ptr<detail::Task> task) : kind_(task->kind), task_(std::move(task)) {}

    [[nodiscard]] JobKind kind() const { return kind_; }

    /// Returns at once if the job has been run or is no longer needed. While it runs, it watches
    /// its own flag in place of `ctx.cancel`.
    void run(Context& ctx = Context().self()) const {
        if (task_ != nullptr && !ctx.cancelled()) {
            task_->run(ctx);
        }
    }

    /// Stops it soon, from any thread. The world asks again for what it still needs. A save that
    /// has started runs to its end.
    void cancel() const {
        if (task_ != nullptr) {
            task_->cancel();
        }
    }

private:
    JobKind kind_ = JobKind::load;
    std::shared_ptr<detail::Task> task_;
};

} // namespace seedbed::world
