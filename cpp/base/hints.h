// What the compiler is told about functions in and beside hot loops. It makes no difference to any result.
#pragma once

/// For a step of a hot loop. A call in wasm costs more than a native one, and the engine does not inline.
#define ROWTREE_INLINE [[gnu::always_inline]] inline

/// For set-up and errors in a file that is compiled for speed. Such a function is made as small as can be.
#ifdef __clang__
#define ROWTREE_COLD [[gnu::cold, gnu::noinline, clang::minsize]]
#else
#define ROWTREE_COLD [[gnu::cold, gnu::noinline]]
#endif

/// For work beside a hot loop: at every start, the engine optimises a whole function once part of it is hot.
#define ROWTREE_APART [[gnu::noinline]]
