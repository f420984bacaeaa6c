target_compile_definitions(${target} PRIVATE SEEDBED_PLANTS="${PROJECT_SOURCE_DIR}/examples/plants")
