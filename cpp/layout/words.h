// Words that hint at what a row is. They only add to the evidence of a row's shape and its sums.
#pragma once

#include <cstdint>
#include <string_view>

namespace rowtree::table {

/// "Total:" is wholly a word for a total, and "North total" is in part.
enum class TotalWord : std::uint8_t { none, part, whole };
TotalWord total_word(std::string_view label);
/// A quick test for every row. False means that the cell does not begin with such a word, or end with one.
bool may_begin_total(std::string_view cell);
bool may_end_total(std::string_view cell);

/// Whether many tables have a column of this name, such as "Date" or "Customer ID".
bool is_column_name(std::string_view label);
/// Whether it would head the column of a hierarchy's record types.
bool names_record_types(std::string_view label);

/// A lone capital may be a unit, as V is, or a grade or a size.
enum class UnitWord : std::uint8_t { none, maybe, sure };
UnitWord unit_word(std::string_view label);

/// Whether it reads as a remark, and not as a name.
bool is_sentence(std::string_view text);

}  // namespace rowtree::table
