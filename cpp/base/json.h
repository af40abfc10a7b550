// JSON strings, for the values and events that leave the core.
#pragma once

#include <string_view>

#include "base/buffer.h"

namespace rowtree {

/// Appends `text` as it stands between the quotes of a JSON string.
void append_json_text(Buffer& out, PaddedView text);

/// Appends `text` as a JSON string, quotes included.
void append_json_string(Buffer& out, PaddedView text);
void append_json_string(Buffer& out, std::string_view text);

}  // namespace rowtree
