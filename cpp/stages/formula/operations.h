// What a term can do. Operands have the types that stages/formula/functions.cpp gives them.
#pragma once

#include <optional>
#include <string_view>

#include "base/hints.h"
#include "base/text.h"
#include "stages/formula/term.h"

namespace rowtree::formula {

/// The `variant` of a comparison has a bit for each order that makes it true.
inline constexpr int kLess = 1;
inline constexpr int kEqual = 2;
inline constexpr int kGreater = 4;
/// As opposed to = and <>.
constexpr bool is_ordering(int orders) { return orders != kEqual && orders != (kLess | kGreater); }

/// `trimmed`, at once for the usual text.
inline std::string_view without_spaces(std::string_view text) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  return text.empty() || (is_visible(text.front()) && is_visible(text.back())) ? text : trimmed(text);
}

// conversions.cpp
/// Text as the term's own type.
const Datum* read_number(Term& term);
const Datum* read_moment(Term& term);
const Datum* read_truth(Term& term);
/// Between a number and a boolean, either way.
const Datum* cast(Term& term);
/// Canonical text.
const Datum* spell(Term& term);
void append_datum(Buffer& out, Type type, const Datum& datum);
bool is_blank(Type type, const Datum* datum);
/// A cell whose text says why it has no value.
ROWTREE_COLD const Datum* unreadable(Term& term);
const table::Spelling& spelling_of(const Term& source, const Datum& value, Type type);
/// Reads trimmed text as a number or a moment, into `term.datum`.
table::Fit try_reading(Term& term, Type type, std::string_view text, const table::Spelling& spelling);
[[noreturn]] ROWTREE_COLD void refuse_misfit(const Term& source, Type type, std::string_view text, table::Fit fit);

// text_order.cpp
bool is_duration(std::string_view text);
std::optional<int> order_of_durations(std::string_view left, std::string_view right);
/// Of a comparison's two trimmed operands. Durations, periods and quantities go by their meaning, and the rest by
/// collation.
int order_of_texts(Term& term, std::string_view left, std::string_view right);

// logic.cpp
/// The first cell that a term reads, or null.
const Term* cell_in(const Term& term);
const Datum* compare_typed(Term& term);
const Datum* compare_text(Term& term);
/// Of two texts that may spell numbers or dates.
const Datum* compare_untyped(Term& term);
const Datum* exact(Term& term);
/// Pairs of a condition and a value, and then the value otherwise.
const Datum* choose(Term& term);
/// Sets the second operand's result to the first's, and gives the third.
const Datum* bind(Term& term);
const Datum* coalesce(Term& term);
/// The `variant` is the truth that decides: 0 for AND, 1 for OR.
const Datum* junction(Term& term);
const Datum* negation(Term& term);
const Datum* blankness(Term& term);
/// The `variant` is `kLess` for MIN and `kGreater` for MAX.
const Datum* extreme(Term& term);
/// ERROR, and with the `variant` 1 the end of a SWITCH.
const Datum* refusal(Term& term);

// arithmetic.cpp
/// The `variant` is the operator's sign, or '%' for MOD.
const Datum* arithmetic(Term& term);
/// The `variant` is 1 for ABS.
const Datum* negative(Term& term);
/// The `variant` is a `Rounding`.
const Datum* rounding(Term& term);
void take_quotient(Decimal& number, const Decimal& divisor);
/// A count of characters, days or decimals.
std::int64_t whole_number(const Decimal& number);

// texts.cpp
const Datum* concatenation(Term& term);
/// The `variant` is 1 for UPPER.
const Datum* change_case(Term& term);
const Datum* trim(Term& term);
/// The `variant` is 'L', 'R' or 'M'.
const Datum* part_of_text(Term& term);
const Datum* length(Term& term);
const Datum* substitute(Term& term);
const Datum* text_join(Term& term);
const Datum* find_text(Term& term);
/// What becomes of each ASCII character, as a byte. TRANSLATE has it as a fourth operand if it is the same for every
/// row.
const Datum* ascii_translations(Term& term);
const Datum* translate(Term& term);
const Datum* escape_url(Term& term);
const Datum* mod97(Term& term);
const Datum* iban(Term& term);

// dates.cpp
/// The `variant` is the sign.
const Datum* add_days(Term& term);
const Datum* make_date(Term& term);
const Datum* days_between(Term& term);
/// The `variant` is 'y', 'M' or 'd'.
const Datum* part_of_date(Term& term);
/// Its pattern, which it checks.
const Datum* date_pattern(Term& term);
const Datum* format_moment(Term& term);
int compare(const table::Moment& left, const table::Moment& right);

}  // namespace rowtree::formula
