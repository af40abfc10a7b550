// How a workbook spells the characters that XML cannot hold: `_x000D_` (ECMA-376 part 1, 22.9.2.19).
#pragma once

#include <cstddef>

#include "base/buffer.h"

namespace rowtree::xlsx {

/// Decodes the escapes in what `text` holds from `start` on. Half a surrogate pair stays as it is spelled.
void decode_escapes(Buffer& text, std::size_t start);

/// `text` itself, or its escaped form in `scratch`. It still needs XML's own escapes.
PaddedView with_escapes(PaddedView text, Buffer& scratch);

}  // namespace rowtree::xlsx
