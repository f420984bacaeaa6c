#include "io/fixtures.hpp"

#ifdef __linux__
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#endif

TEST_CASE("files of any size and name read back") {
    const Folder folder;
    const fs::path path = folder / fs::path(u8"木材 é.bin");
    for (const std::size_t size : {0U, 1U, 4095U, 4096U, 4097U, 100'000U}) {
        const io::Bytes content(size, 7);
        REQUIRE_OK(io::write_file(path, content));
        CHECK((*io::read_file(path, size) == content));
        CHECK((size == 0 ||
               io::read_file(path, size - 1).error().code == sb::ErrorCode::limit_exceeded));
    }
    REQUIRE_OK(io::write_file(folder / std::string(255, 'n'), {}));
    CHECK(folder.entries() == 2);
}

TEST_CASE("a path that cannot be written is named, with the reason") {
    const Folder folder;
    CHECK_ERROR("a.png: cannot write: No such file", io::write_file(folder / "gone" / "a.png", {}));
    CHECK_ERROR("Is a directory", io::write_file(folder / "", {}));
    CHECK_ERROR("cannot write", io::write_file("", {}));
    CHECK_ERROR("cannot write", io::Outputs().probe(folder / "gone" / "a.png"));
    REQUIRE_OK(io::Outputs().probe(folder / "a.png"));
    CHECK(folder.entries() == 0);
}

TEST_CASE("staged files appear together or not at all") {
    const Folder folder;
    const fs::path old = folder.add("old", "before");
    for (const bool commit : {false, true}) {
        CHECK(folder.entries() == 1);
        io::Outputs outputs;
        REQUIRE_OK(outputs.stage(old, io::as_bytes("after")));
        REQUIRE_OK(outputs.stage(folder / "new", io::as_bytes("fresh")));
        CHECK(content_of(old) == "before");
        CHECK_FALSE(fs::exists(folder / "new"));
        CHECK((!commit || outputs.commit()));
    }
    CHECK(content_of(old) == "after");
    CHECK(content_of(folder / "new") == "fresh");
    CHECK(folder.entries() == 2);
}

TEST_CASE("an output replaces neither an input nor another output") {
    const Folder folder;
    io::Outputs outputs;
    outputs.protect(folder.add("input", "kept"));
    CHECK_ERROR("would replace an input", outputs.stage(folder / "." / "input", {}));
    REQUIRE_OK(outputs.stage(folder / "a", {}));
    outputs.discard();
    REQUIRE_OK(outputs.stage(folder / "a", {}));
    CHECK_ERROR("another output", outputs.stage(folder / "." / "a", {}));
    REQUIRE_OK(outputs.commit());
    CHECK_ERROR("another output", outputs.probe(folder / "a"));
    CHECK(content_of(folder / "input") == "kept");
}

#ifdef __linux__

TEST_CASE("a full disk leaves the old file and nothing else") {
    const Folder folder;
    const fs::path path = folder.add("a", "before");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    // The first fails only on closing, as it fits in stdio's buffer.
    const std::array outcomes = {io::write_file(path, io::Bytes(101)),
                                 io::write_file(path, io::Bytes(1'000'000))};
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    for (const auto& written : outcomes) {
        CHECK_ERROR("a: cannot write: File too large", written);
    }

    io::Outputs outputs;
    REQUIRE_OK(outputs.stage(path, io::as_bytes("after")));
    REQUIRE_OK(outputs.stage("/dev/full", io::as_bytes("x")));
    CHECK_ERROR("/dev/full: cannot write: No space left", outputs.commit());
    CHECK(content_of(path) == "before");
    CHECK(folder.entries() == 1);
}

TEST_CASE("links and permissions survive a write") {
    const Folder folder;
    fs::create_symlink("real", folder / "link");
    REQUIRE_OK(io::write_file(folder / "link", io::as_bytes("first")));
    const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder / "real", owner_only);
    REQUIRE_OK(io::write_file(folder / "link", io::as_bytes("second")));
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(content_of(folder / "real") == "second");
    CHECK(fs::status(folder / "real").permissions() == owner_only);

    io::Outputs outputs;
    outputs.protect(folder / "real");
    CHECK_ERROR("would replace an input", outputs.probe(folder / "link"));
    fs::create_symlink("loop", folder / "loop");
    CHECK_ERROR("Too many levels", outputs.probe(folder / "loop"));
}

TEST_CASE("pipes and open descriptors are used in place") {
    const Folder folder;
    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    const io::Bytes content(300'000, 9);
    sb::Result<> written;
    std::thread writer([&] { written = io::write_file(folder / "pipe", content); });
    const auto read = io::read_file(folder / "pipe", content.size());
    writer.join();
    REQUIRE_OK(written);
    CHECK((*read == content));
    CHECK_ERROR("the limit is 100000 bytes", io::read_file("/dev/zero", 100'000));

    // As for `-o /dev/stdout >> log`.
    std::FILE* log = std::fopen(folder.add("log", "one ").c_str(), "a");
    CHECK(io::write_file(sb::text("/dev/fd/", fileno(log)), io::as_bytes("two")));
    std::fclose(log);
    CHECK(content_of(folder / "log") == "one two");
}

TEST_CASE("a signal handler can remove the temporaries") {
    const Folder folder;
    io::Outputs outputs;
    REQUIRE_OK(outputs.stage(folder / "a", {}));
    REQUIRE_OK(outputs.stage(folder / "b", {}));
    CHECK(folder.entries() == 2);
    const auto handler = std::signal(SIGUSR1, [](int) { io::remove_temporaries(); });
    std::raise(SIGUSR1);
    std::signal(SIGUSR1, handler);
    CHECK(folder.entries() == 0);
    CHECK_ERROR("cannot write", outputs.commit());
}

#endif
