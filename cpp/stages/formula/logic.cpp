// Speed: warm
#include <algorithm>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

using table::Fit;

constexpr int bit_of(int order) { return order == 0 ? kEqual : order < 0 ? kLess : kGreater; }
constexpr bool asks_order(const Term& term) { return is_ordering(term.variant); }

const Datum* give_order(Term& term, int order) { return term.give_truth((term.variant & bit_of(order)) != 0); }

/// A blank equals a blank, and is neither less nor greater than anything.
const Datum* give_blank_order(Term& term, bool are_both_blank) {
  return asks_order(term) ? term.give_truth(false) : give_order(term, are_both_blank ? 0 : 1);
}

int order_of(Type type, const Datum& left, const Datum& right) {
  if (table::is_number(type)) return compare(left.number, right.number);
  return table::is_moment(type) ? compare(left.moment, right.moment) : int{left.truth} - int{right.truth};
}

ROWTREE_APART bool are_equal_folded(std::string_view left, std::string_view right) {
  return folded(left) == folded(right);
}

/// Of trimmed texts, letter case aside.
bool are_equal(std::string_view left, std::string_view right) {
  for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
    if (static_cast<signed char>(left[at] | right[at]) < 0) return left == right || are_equal_folded(left, right);
    if (to_lower(left[at]) != to_lower(right[at])) return false;
  }
  return left.size() == right.size();
}

const Datum* give_order_of_texts(Term& term, std::string_view left, std::string_view right) {
  if (are_equal(left, right)) return give_order(term, 0);
  return give_order(term, asks_order(term) ? order_of_texts(term, left, right) : 1);
}

/// Reads both texts as `type`, if they are: the left into `left_value`, the right into `term.datum`.
bool read_both(Term& term, Type type, const Datum* const (&cells)[2], Datum& left_value) {
  Fit fits[2] = {};
  for (std::size_t side = 0; side < 2; ++side) {
    const Datum& cell = *cells[side];
    fits[side] = try_reading(term, type, trimmed(cell.text), spelling_of(*term.operands[side], cell, type));
    if (side == 0) left_value = term.datum;
  }
  const std::size_t worse = fits[1] > fits[0] ? 1 : 0;
  // 007 is not the code 7, but it is less than 10.
  if (fits[worse] <= Fit::loose) return fits[worse] == Fit::exact || asks_order(term);
  const Type likely = term.operands[1 - worse]->likely;
  const bool is_expected = type == Type::decimal ? table::is_number(likely) : table::is_moment(likely);
  if (fits[worse] == Fit::ambiguous || (asks_order(term) && is_expected && table::is_read(fits[1 - worse]))) {
    refuse_misfit(*term.operands[worse], type, trimmed(cells[worse]->text), fits[worse]);
  }
  return false;
}

}  // namespace

ROWTREE_COLD const Term* cell_in(const Term& term) {
  for (const Term* operand : term.operands) {
    if (const Term* cell = cell_in(*operand)) return cell;
  }
  return term.operands.empty() && !term.is_constant && !term.origin.empty() ? &term : nullptr;
}

const Datum* compare_typed(Term& term) {
  const Datum* left = term.operand(0);
  const Datum* right = term.operand(1);
  if (left == nullptr || right == nullptr) return give_blank_order(term, left == right);
  return give_order(term, order_of(term.operands[0]->type, *left, *right));
}

const Datum* compare_text(Term& term) {
  const std::string_view left = without_spaces(term.text_operand(0));
  const std::string_view right = without_spaces(term.text_operand(1));
  if (left.empty() || right.empty()) return give_blank_order(term, left.size() == right.size());
  return give_order_of_texts(term, left, right);
}

const Datum* compare_untyped(Term& term) {
  const Datum* const cells[2] = {term.operand(0), term.operand(1)};
  const std::string_view texts[2] = {trimmed(cells[0]->text), trimmed(cells[1]->text)};
  if (texts[0].empty() || texts[1].empty()) return give_blank_order(term, texts[0].size() == texts[1].size());
  // A column of durations passes for one of times, as long as they stay under 24 hours.
  if (asks_order(term) && texts[0].contains(':')) {
    if (const std::optional<int> order = order_of_durations(texts[0], texts[1])) return give_order(term, *order);
  }
  // A date format such as ddMMyyyy makes dates of what would be numbers.
  const bool dates_first = table::is_moment(term.operands[0]->likely) || table::is_moment(term.operands[1]->likely);
  Datum left;
  for (const bool as_date : {dates_first, !dates_first}) {
    const Type type = as_date ? Type::date : Type::decimal;
    if (read_both(term, type, cells, left)) return give_order(term, order_of(type, left, term.datum));
  }
  return give_order_of_texts(term, texts[0], texts[1]);
}

const Datum* exact(Term& term) { return term.give_truth(term.text_operand(0) == term.text_operand(1)); }

const Datum* choose(Term& term) {
  std::size_t at = 0;
  for (; at + 1 < term.operands.size(); at += 2) {
    if (const Datum* condition = term.operand(at); condition != nullptr && condition->truth)
      return term.operand(at + 1);
  }
  return term.operand(at);
}

const Datum* bind(Term& term) {
  term.operands[1]->result = term.operand(0);
  return term.operand(2);
}

const Datum* coalesce(Term& term) {
  const Datum* value = nullptr;
  for (Term* operand : term.operands) {
    value = operand->get();
    if (!is_blank(term.type, value)) break;
  }
  return value;
}

const Datum* junction(Term& term) {
  const bool deciding = term.variant == 1;
  for (Term* operand : term.operands) {
    if (const Datum* value = operand->get(); (value != nullptr && value->truth) == deciding) {
      return term.give_truth(deciding);
    }
  }
  return term.give_truth(!deciding);
}

const Datum* negation(Term& term) {
  const Datum* value = term.operand(0);
  return term.give_truth(value == nullptr || !value->truth);
}

const Datum* blankness(Term& term) { return term.give_truth(is_blank(term.operands[0]->type, term.operand(0))); }

const Datum* extreme(Term& term) {
  const Datum* best = nullptr;
  for (Term* operand : term.operands) {
    const Datum* value = operand->get();
    if (value != nullptr && (best == nullptr || bit_of(order_of(term.type, *value, *best)) == term.variant))
      best = value;
  }
  return best;
}

ROWTREE_COLD const Datum* refusal(Term& term) {
  if (term.variant == 1) refuse_text(*term.operands[0], term.text_operand(0), {"matches no case of SWITCH"});
  constexpr std::size_t kLongest = 500;
  const std::string message(utf8::prefix(term.text_operand(0), kLongest));
  Fault fault{.code = "FORMULA_BAD_VALUE", .cause = message};
  Issue& issue = fault.issues.emplace_back(Issue{.code = fault.code, .message = message});
  if (const Term* cell = term.evaluation->only_cell != nullptr ? term.evaluation->only_cell : cell_in(term)) {
    issue.field = cell->origin;
    issue.value = cell->datum.text;
  }
  throw std::move(fault);
}

}  // namespace rowtree::formula
