// The types of a field, and a cell read as one of them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/invalid_rows.h"
#include "values/spelling.h"

namespace rowtree::table {

/// In the order in which detection tries them.
enum class Type : std::uint8_t { boolean, integer, decimal, date, date_time, time, text };

constexpr bool is_number(Type type) { return type == Type::integer || type == Type::decimal; }
constexpr bool is_moment(Type type) { return type >= Type::date && type <= Type::time; }

/// The name in options, such as "dateTime".
std::string_view name_of(Type type);
/// `Type::text` for any other name.
Type type_named(std::string_view name);

/// Appends the canonical text of a cell that is not blank and has no outer spaces:
/// `true`, `-1234.50`, `2026-03-01T14:05:00Z`. Appends nothing unless the cell is read.
Fit read_value(Type type, std::string_view text, const Spelling& spelling, Buffer& out);

/// Why `read_value` did not read `text`: `"1,5x" is not a decimal`. It has one issue, whose `field` is left to the
/// caller.
Fault describe_misfit(Type type, std::string_view text, const Spelling& spelling, Fit fit);

}  // namespace rowtree::table
