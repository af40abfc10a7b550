// The steps at which the reader either mends a flaw (formats/xml/repairs.h) or fails with it.
#pragma once

#include <cstddef>

#include "base/buffer.h"
#include "base/hints.h"
#include "formats/xml/cursor.h"
#include "formats/xml/dtd.h"
#include "formats/xml/syntax.h"

namespace rowtree::xml {

/// Passes over the forbidden character at `at`, and returns its end.
ROWTREE_COLD const char* skip_forbidden(Cursor& cursor, const char* at);
/// `text` itself if it is sound, else a view of `out`.
PaddedView without_forbidden(Cursor& cursor, PaddedView text, Buffer& out);

/// For a reference at `from` that is malformed, forbidden or to an undeclared entity: appends what it stands for, and
/// returns where reading goes on. Null if that depends on text that has not arrived.
ROWTREE_COLD const char* mend_reference(Cursor& cursor, const char* from, const Reference& reference, const Dtd& dtd,
                                        Buffer& out);

/// The size of a DOCTYPE at the start of `text` when its quotes cannot be trusted, or 0.
std::size_t loose_doctype_size(PaddedView text);

}  // namespace rowtree::xml
