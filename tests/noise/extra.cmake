target_link_libraries(${target} PRIVATE seedbed::io seedbed_noise_sources)
