// A private copy of tinygltf, in a namespace of its own, that neither opens files nor decodes
// images. It is slow to compile, so seedbed::io gives its definitions a second source file, which
// includes this alone, and defines SEEDBED_TINYGLTF_ELSEWHERE in the first.
#pragma once

#include <seedbed/io/source/nlohmann.hpp>

#include <fstream> // Its writer uses this even without a file system.

#ifdef TINY_GLTF_H_
#error "include <seedbed/io/implementation.hpp> in a source file that does not use tinygltf"
#endif

#ifndef SEEDBED_TINYGLTF_ELSEWHERE
#define TINYGLTF_IMPLEMENTATION
#endif
#define TINYGLTF_NOEXCEPTION
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
#define nlohmann seedbed_nlohmann
#define tinygltf seedbed_tinygltf
#include <tiny_gltf.h>
#undef tinygltf
#undef nlohmann
#undef TINYGLTF_IMPLEMENTATION
