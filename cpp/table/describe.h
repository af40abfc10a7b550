#pragma once

#include "base/buffer.h"
#include "table/reader.h"

namespace rowtree::table {

/// Appends the reader's record types and fields as JSON: `TableShape` in js/functions/table/shape.ts.
void describe(const Reader& reader, Buffer& out);

}  // namespace rowtree::table
