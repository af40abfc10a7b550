// Keys as the steps of paths. One that is no XML name stands in single quotes, with its own doubled: 'first name'.
#pragma once

#include <string>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::json {

void append_step(Buffer& out, std::string_view key);
std::string step_of(std::string_view key);

/// Cuts a key in single or double quotes off the front of `rest`. An unclosed one reaches to the end.
std::string take_quoted_key(std::string_view& rest);

/// Paths as a user writes them for JSON, in the syntax of select/syntax.h: keys need no quotes unless they hold a
/// path's own punctuation, "@id" is a key, and an absolute path may leave out the root. With `is_list`, commas separate
/// paths.
std::string as_element_syntax(std::string_view paths, bool is_list = false);

/// The name of a column at this path: the keys as they are, without quotes and without the root.
std::string column_name(std::string_view path);

}  // namespace rowtree::json
