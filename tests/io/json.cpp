#include "io/fixtures.hpp"

TEST_CASE("JSON is read as people save it") {
    for (const char* source : {"{\"a\": [1, 2.5],\n\"b\": \"é\"}",
                               "\xEF\xBB\xBF{\"a\": [1, 2.5],\r\n\t\"b\": \"\\u00e9\"}\r\n",
                               "{\"a\": [1, 2.5], // one\r\"b\": \"é\"} // end",
                               "/* é */ {\"a\": [1, /**/ 2.5],\n\"b\":\n\"é\"}"}) {
        const auto json = io::parse_json(source);
        REQUIRE_OK(json);
        CHECK(io::json_line(*json) == R"({"a": [1, 2.5], "b": "é"})");
        CHECK(json->find("b")->line == 2);
    }
}

TEST_CASE("JSON errors name the place and the cause") {
    CHECK_ERROR("line 2, column 6: unexpected number", io::parse_json("{\r\n \"é\" 1\r\n}"));
    CHECK_ERROR("line 3, column 1: JSON allows no comma", io::parse_json("{\n\"a\": 1,\n}"));
    CHECK_ERROR("line 1, column 2: expected a JSON value or key", io::parse_json("{a: 1}"));
    CHECK_ERROR("unexpected end of input", io::parse_json("{\"a\": [1"));
    CHECK_ERROR("expected end of input", io::parse_json("{} {}"));
    CHECK_ERROR("number overflow", io::parse_json("[1e999]"));
    CHECK_ERROR("ill-formed UTF-8", io::parse_json("\"caf\xE9\""));
    CHECK_ERROR("UTF-16", io::parse_json({"\xFF\xFE{\0}\0", 6}));
    CHECK_ERROR("empty", io::parse_json(" \n"));
    CHECK_ERROR("line 3: the key \"a\" is already used on line 1",
                io::parse_json("{\"a\": 1,\n\"b\": 2,\n\"a\": 3}"));
}

TEST_CASE("JSON has limits of depth and size") {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + std::string(depth, ']');
    };
    REQUIRE_OK(io::parse_json(nested(64)));
    CHECK_ERROR("the limit is 64 levels", io::parse_json(nested(65)));
    CHECK_ERROR("the limit is 64 levels", io::parse_json(nested(1'000'000)));
    CHECK_ERROR("too long", io::parse_json(std::string(io::json_byte_limit + 1, ' ')));
    std::string zeros = "[";
    for (std::size_t i = 0; i < io::json_value_limit; ++i) {
        zeros += "0,";
    }
    CHECK_ERROR("too many values", io::parse_json(zeros + "0]"));
}

TEST_CASE("JSON is written tidily") {
    const std::string tidy = R"({
  "empty": {},
  "pairs": [[1, 2], []],
  "group": {
    "text": "a\"\\\n\u0001"
  },
  "rows": [
    {"a": true, "b": null}
  ]
}
)";
    CHECK(io::json_text(*io::parse_json(tidy)) == tidy);
    CHECK(io::json_text(io::json_of(std::vector<int>(50))).starts_with("[\n  0,\n"));
    CHECK(io::json_line(io::json_of(std::array{0.1F, 1e5F, 1e-4F, 1e30F, -0.0F, NAN})) ==
          "[0.1, 100000, 0.0001, 1e+30, -0, null]");
    CHECK(io::json_line(io::Json::of("caf\xE9")) == "\"caf\xEF\xBF\xBD\"");
}
