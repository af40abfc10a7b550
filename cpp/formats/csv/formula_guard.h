// What a spreadsheet might run as a formula. The rejects file is written without the core, so js/base/formula-guard.ts
// has the same rules, and a test holds the two together.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::csv {

/// Of a whole cell: it starts as a formula does, and is no plain number. A `'` before such text is taken for a guard.
bool looks_like_formula(std::string_view text);

/// The same, but not for an amount, a duration or a phone number with spaces, none of which a spreadsheet can run.
bool needs_guard(std::string_view text);

/// A spreadsheet that splits at another separator than `delimiter` overlooks the quotes, and so begins cells inside
/// this one. Gives the first such place from `from` on that would call a function or a program, or `npos`.
std::size_t find_inner_formula(std::string_view text, std::size_t from, std::string_view delimiter);

/// The first `'` from `from` on that stands where a writer, with any delimiter, guards such a place. Or `npos`.
std::size_t find_inner_guard(PaddedView text, std::size_t from);

/// Whether it holds a `'` that a reader cannot tell from a guard.
bool looks_guarded(PaddedView text);

}  // namespace rowtree::csv
