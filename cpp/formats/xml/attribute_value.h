// Attribute-value normalisation (XML 1.0 section 3.3.3), for tags and for the DTD's defaults.
#pragma once

#include "base/buffer.h"
#include "formats/xml/cursor.h"
#include "formats/xml/dtd.h"

namespace rowtree::xml {

/// Appends the value whose opening quote is at `quote`, with references expanded and white space as spaces. Returns
/// the address after the closing quote, or null if the cursor's text ends before it. Without a `dtd`, references to
/// entities are checked and left out.
const char* append_attribute_value(Buffer& out, Cursor& cursor, const char* quote, Dtd* dtd);

}  // namespace rowtree::xml
