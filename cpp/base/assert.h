#pragma once

#include <cassert>

/// A precondition. It is checked in native builds, where the tests and fuzzers run, and costs the wasm nothing.
#define ROWTREE_ASSERT(condition) assert(condition)
