#pragma once

#include "base/buffer.h"
#include "pipeline/field.h"

namespace rowtree::table {

/// Appends the record types and fields as JSON: `TableShape` in js/functions/table/shape.ts.
void describe(const Shape& shape, Buffer& out);

}  // namespace rowtree::table
