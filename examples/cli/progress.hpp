// A progress bar on a terminal. It appears only once the work has taken a noticeable time.
#pragma once

#include <seedbed/core/context.hpp>

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cli {

class ProgressBar final : public seedbed::Observer {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() override { erase(); }

    void progress(std::string_view stage, std::size_t done, std::size_t total) override {
        if (!on_terminal_ || total == 0 || Clock::now() < next_draw_) {
            return;
        }
        next_draw_ = Clock::now() + std::chrono::milliseconds(80);
        std::string bar(30 * done / total, '#');
        bar.resize(30, '.');
        std::fprintf(stderr, "\r[%s] %3zu%% %-32.32s", bar.c_str(), 100 * done / total,
                     std::string(stage).c_str());
        drawn_ = true;
    }

    /// Clears the line, so that a message can take it.
    void erase() {
        if (drawn_) {
            std::fprintf(stderr, "\r%70s\r", "");
        }
        drawn_ = false;
    }

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_ = isatty(2) != 0;
    bool drawn_ = false;
    Clock::time_point next_draw_ = Clock::now() + std::chrono::milliseconds(250);
};

} // namespace cli
