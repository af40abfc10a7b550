// Words that hint at what a row is. They only add to the evidence of a row's shape and its sums.
#pragma once

#include <cstdint>
#include <string_view>

namespace rowtree::table {

/// "Total:" is wholly a word for a total, and "North total" is in part.
enum class TotalWord : std::uint8_t { none, part, whole };
TotalWord total_word(std::string_view label);
/// Other figures that sum up a table: "Average", or "Max" and its like.
enum class FigureWord : std::uint8_t { none, mean, other };
FigureWord figure_word(std::string_view label);
/// A quick test for every row. False means that the cell does not begin with a word of either kind, or end with one.
bool may_begin_total(std::string_view cell);
bool may_end_total(std::string_view cell);

/// Whether many tables have a column of this name, such as "Date" or "Customer ID".
bool is_column_name(std::string_view label);
/// Whether it would head the column of a hierarchy's record types.
bool names_record_types(std::string_view label);

/// A lone capital may be a unit, as V is, or a grade or a size.
enum class UnitWord : std::uint8_t { none, maybe, sure };
UnitWord unit_word(std::string_view label);
/// Whether a row of units might have it above a column of texts, as it has "Unit" or "[name]".
bool describes_column(std::string_view label);

/// How much a text reads as a remark. A `phrase` is long, as an item's description may be too. A `sentence` has its
/// punctuation, and a `note` begins as only notes do: "Source: …", "Page 1".
enum class Prose : std::uint8_t { name, phrase, sentence, note };
Prose prose_of(std::string_view text);
/// Such as "A7" or "TBD", which may stand among numbers or dates.
bool is_code(std::string_view label);

}  // namespace rowtree::table
