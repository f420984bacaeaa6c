// Saving under kills, a full disk, races and file systems that lack something. On Linux the linker
// sends the store's system calls through the wrappers here.
#ifdef __linux__

#include "storage.hpp"

#include <atomic>
#include <csignal>
#include <functional>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace storage {

struct Disk {
    bool renames_if_absent = true;
    bool links = true;
    /// Hears of each flush, and gives the reason that it fails, or 0.
    std::function<int(bool is_folder)> on_flush{};
};

inline Disk disk;

/// Changes the disk for a scope.
struct Mounted {
    explicit Mounted(Disk other) { disk = std::move(other); }
    Mounted(const Mounted&) = delete;
    Mounted& operator=(const Mounted&) = delete;
    ~Mounted() { disk = {}; }
};

inline int fail_with(int reason) {
    errno = reason;
    return -1;
}

} // namespace storage

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" {
int __real_fsync(int descriptor);
int __real_link(const char* from, const char* to);
int __real_renameat2(int from_folder, const char* from, int to_folder, const char* to,
                     unsigned flags);

int __wrap_fsync(int descriptor) {
    struct stat about {};
    fstat(descriptor, &about);
    const int reason = storage::disk.on_flush ? storage::disk.on_flush(S_ISDIR(about.st_mode)) : 0;
    return reason != 0 ? storage::fail_with(reason) : __real_fsync(descriptor);
}

int __wrap_link(const char* from, const char* to) {
    return storage::disk.links ? __real_link(from, to) : storage::fail_with(EPERM);
}

int __wrap_renameat2(int from_folder, const char* from, int to_folder, const char* to,
                     unsigned flags) {
    return storage::disk.renames_if_absent
               ? __real_renameat2(from_folder, from, to_folder, to, flags)
               : storage::fail_with(EINVAL);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace storage {
namespace {

TEST_CASE("200 kills during saving lose no save that was acknowledged") {
    const Yard site;
    // Save n goes to chunk (n % 3, 0). The child counts those that have returned.
    void* const page =
        mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    auto& saved = *new (page) std::atomic<std::uint16_t>(0);
    sb::random::Rng rng(sb::Seed{3});
    int interrupted = 0;
    for (int round = 0; round < 200; ++round) {
        const int before = saved;
        const pid_t child = fork();
        REQUIRE(child >= 0);
        if (child == 0) {
            sb::Result<io::WorldFolder> folder = site.open();
            while (folder && folder->save(edition({saved % 3, 0}, saved))) {
                ++saved;
            }
            _exit(1);
        }
        // Most rounds wait for the first save. The others strike while the world is being opened.
        int status = 0;
        while ((round % 10 != 9) && saved == before && waitpid(child, &status, WNOHANG) == 0) {
            usleep(100);
        }
        usleep(sb::random::below(rng, 3000U));
        kill(child, SIGKILL);
        REQUIRE(waitpid(child, &status, 0) == child);
        REQUIRE(WIFSIGNALED(status));

        io::WorldFolder folder = *io::WorldFolder::open(site.path);
        const std::uint16_t next = saved;
        for (int n = sb::larger(next - 3, 0); n < next; ++n) {
            const ChunkPosition at{n % 3, 0};
            const Chunk found = loaded(folder, at);
            REQUIRE((found == edition(at, static_cast<std::uint16_t>(n)) ||
                     (n + 3 == next && found == edition(at, next))));
        }
        interrupted += site.content().begin()->first.extension() == ".part" ? 1 : 0;
    }
    munmap(page, 4096);
    CHECK(interrupted > 0);
    REQUIRE_OK(site.open());
    CHECK(site.content().size() == 4);
}

TEST_CASE("a full disk fails a save, and loses nothing") {
    const Yard site;
    io::WorldFolder folder = *site.open();
    REQUIRE_OK(folder.save(edition({0, 0}, 1)));
    const auto before = site.content();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (const rlim_t room : {0U, 47U, 200U}) {
        const rlimit tight{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        const sb::Result<> replaced = folder.save(edition({0, 0}, 2));
        const sb::Result<bool> added = folder.add(meadow({1, 0}));
        setrlimit(RLIMIT_FSIZE, &usual);
        CHECK_ERROR("x0_z0.chunk: cannot write", replaced);
        CHECK_ERROR("x1_z0.chunk: cannot write", added);
    }
    std::signal(SIGXFSZ, handler);
    {
        // Network disks find out only when they flush.
        const Mounted full({.on_flush = [](bool /*is_folder*/) { return ENOSPC; }});
        CHECK_ERROR("No space left", folder.save(edition({0, 0}, 2)));
    }
    CHECK((site.content() == before));
    REQUIRE_OK(folder.save(edition({0, 0}, 2)));
}

TEST_CASE("a save flushes the file before it has its name, and the folder after") {
    const Yard site;
    io::WorldFolder folder = *site.open();
    std::string steps;
    std::uint16_t number = 0;
    int folder_fault = 0;
    const Mounted watched({.on_flush = [&](bool is_folder) {
        steps += sb::text(is_folder ? "folder " : "file ",
                          loaded(folder, {0, 0}) == edition({0, 0}, number) ? "new, " : "old, ");
        return is_folder ? folder_fault : 0;
    }});
    REQUIRE_OK(folder.save(edition({0, 0}, ++number)));
    REQUIRE_OK(folder.save(edition({0, 0}, ++number)));
    CHECK(steps == "file old, folder new, file old, folder new, ");
    folder_fault = EIO;
    CHECK_ERROR("cannot write", folder.save(edition({0, 0}, ++number)));
}

TEST_CASE("an edit wins against a bake of the same chunk, whichever is a moment earlier") {
    const int abilities = GENERATE(0, 1, 2);
    const bool game_interrupts = GENERATE(false, true);
    const Yard site;
    const Mounted poor({.renames_if_absent = abilities > 1, .links = abilities > 0});
    io::WorldFolder game = *site.open();
    io::WorldFolder baker = *site.open(manifest(), io::WorldAccess::bake);
    const auto save = [&] { REQUIRE_OK(game.save(edition({0, 0}, 1))); };
    const auto bake = [&] { CHECK(*baker.add(meadow({0, 0})) == !game_interrupts); };
    bool begun = false;
    disk.on_flush = [&](bool /*is_folder*/) {
        if (!std::exchange(begun, true)) {
            game_interrupts ? save() : bake();
        }
        return 0;
    };
    game_interrupts ? bake() : save();
    CHECK((loaded(game, {0, 0}) == edition({0, 0}, 1)));
    CHECK(site.content().size() == 2);

    disk.on_flush = nullptr;
    std::thread baking([&] {
        for (int x = 1; x < 20; ++x) {
            static_cast<void>(*baker.add(meadow({x, 0})));
        }
    });
    int failures = 0;
    for (int x = 1; x < 20; ++x) {
        failures += game.save(edition({x, 0}, 1)) ? 0 : 1;
    }
    baking.join();
    for (int x = 1; x < 20; ++x) {
        failures += loaded(game, {x, 0}).edited ? 0 : 1;
    }
    CHECK(failures == 0);
}

TEST_CASE("temporaries stay while a writer lives, and a save survives the loss of its own") {
    const Yard site;
    io::WorldFolder folder = *site.open();
    int flushes = 0;
    const Mounted watched({.on_flush = [&](bool /*is_folder*/) {
        if (++flushes == 1) {
            REQUIRE_OK(site.open(manifest(), io::WorldAccess::bake));
            const fs::path first = site.content().begin()->first;
            REQUIRE(first.extension() == ".part");
            fs::remove(site.path / first);
        }
        return 0;
    }});
    REQUIRE_OK(folder.save(edition({0, 0}, 1)));
    CHECK((loaded(folder, {0, 0}) == edition({0, 0}, 1)));
}

} // namespace
} // namespace storage

#endif
