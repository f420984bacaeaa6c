// The door compiles after a host's GL headers, and under the macros of a loader, Windows and X11.
#if __has_include(<GL/gl.h>)
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <cstdio>

#define glEnable glad_glEnable
#define glBindBuffer glad_glBindBuffer
#define MemoryBarrier __faststorefence
#define check(condition) engine_check_is_a_macro
#define min(a, b) engine_min_is_a_macro
#define max(a, b) engine_max_is_a_macro
#define near
#define far
#define None 0L
#define Status int
#define Bool int

#include <seedbed/gl.hpp>

static_assert(seedbed::gl::detail::k::texture_2d == GL_TEXTURE_2D);
static_assert(std::is_same_v<decltype(seedbed::gl::Atlas().texture()), GLuint>);
static_assert(sizeof(seedbed::gl::detail::Size) == sizeof(GLsizeiptr));
#endif
