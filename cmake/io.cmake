# seedbed::io: the one source file that includes <seedbed/io/implementation.hpp>.
seedbed_need_stb()
seedbed_need_json()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/seedbed_io.cpp
     CONTENT "#include <seedbed/io/implementation.hpp>\n")
add_library(seedbed_io STATIC ${PROJECT_BINARY_DIR}/seedbed_io.cpp)
add_library(seedbed::io ALIAS seedbed_io)
set_target_properties(seedbed_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON
                                            CXX_EXTENSIONS OFF)
target_link_libraries(seedbed_io PUBLIC seedbed::seedbed
                                 PRIVATE $<BUILD_INTERFACE:seedbed::stb>
                                         $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
seedbed_warnings(seedbed_io)
