// Speed: warm
#include <utility>

#include "base/text.h"
#include "formula/operations.h"

namespace rowtree::formula {
namespace {

using table::Fit;

std::string_view without_spaces(std::string_view text) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  return text.empty() || (is_visible(text.front()) && is_visible(text.back())) ? text : trimmed(text);
}

/// The usual number: a few digits, with at most a minus and the column's own mark.
bool read_plain(std::string_view text, char mark, Decimal& number) {
  constexpr std::size_t kLongest = 18;
  const bool is_negative = take(text, '-');
  if (text.empty() || text.size() > kLongest) return false;
  std::int64_t units = 0;
  std::size_t scale = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_digit(text[at])) {
      units = units * 10 + (text[at] - '0');
    } else if (text[at] == mark && mark != 0 && scale == 0 && at + 1 < text.size()) {
      scale = text.size() - at - 1;
    } else {
      return false;
    }
  }
  number.assign(is_negative ? -units : units, scale);
  return true;
}

[[noreturn]] void blame(const Term& source, std::string_view text, Fault fault) {
  fault.code = "FORMULA_BAD_VALUE";
  if (!source.origin.empty()) {
    fault.issues.push_back({source.origin, std::string(text), fault.code, fault.cause});
    fault.cause = concat({source.is_param ? "in the param " : "in column ", excerpt(source.origin), ", ", fault.cause});
  }
  throw std::move(fault);
}

}  // namespace

void refuse(Pieces cause, const char* code) { throw Fault{.code = code, .cause = concat(cause)}; }

void refuse_text(const Term& source, std::string_view text, Pieces cause) {
  blame(source, text, {.cause = concat({excerpt(text), " ", concat(cause)})});
}

void refuse_misfit(const Term& source, Type type, std::string_view text, Fit fit) {
  blame(source, text, table::describe_misfit(type, text, source.spelling, fit));
}

const Datum* unreadable(Term& term) { blame(term, "", {.cause = std::string(term.datum.text)}); }

const table::Spelling& spelling_of(const Term& source, const Datum& value, Type type) {
  // A date format such as yyyyMMdd makes a date of a number.
  const bool is_canonical = value.cell_type == table::CellType::moment ||
                            (value.cell_type == table::CellType::number && !table::is_moment(type));
  return is_canonical ? table::canonical_spelling() : source.spelling;
}

const Datum* Term::give_integer(std::int64_t number) {
  datum.number.assign(number, 0);
  return &datum;
}

void Term::count_text(std::size_t bytes) {
  evaluation->text_bytes += bytes;
  if (evaluation->text_bytes <= kMostTextBytes) return;
  refuse({"it builds more than ", kMostTextBytes >> 20U, " MiB of text"}, "LIMIT_FORMULA");
}

void Term::write(std::string_view text) {
  count_text(text.size());
  buffer.append(text);
}

bool is_blank(Type type, const Datum* datum) {
  return type == Type::text ? without_spaces(datum->text).empty() : datum == nullptr;
}

[[gnu::noinline]] Fit try_reading(Term& term, Type type, std::string_view text, const table::Spelling& spelling) {
  if (table::is_moment(type)) return table::read_spelled_moment(text, spelling, term.datum.moment);
  term.buffer.clear();
  if (text.size() > 2 * kMostDigits) return Fit::wrong;
  const Fit fit = table::read_value(type, text, spelling, term.buffer);
  if (table::is_read(fit)) term.datum.number = Decimal(term.buffer.view());
  return fit;
}

const Datum* read_typed(Term& term) {
  Term& source = *term.operands[0];
  const Datum& cell = *source.get();
  const table::Spelling& spelling = spelling_of(source, cell, term.type);
  if (table::is_number(term.type) && read_plain(cell.text, spelling.decimal_mark, term.datum.number) &&
      (term.type == Type::decimal || term.datum.number.scale() == 0)) {
    return &term.datum;
  }
  const std::string_view text = without_spaces(cell.text);
  if (text.empty()) return nullptr;
  const Fit fit = try_reading(term, term.type, text, spelling);
  if (!table::is_read(fit)) refuse_misfit(source, term.type, text, fit);
  return &term.datum;
}

const Datum* read_truth(Term& term) {
  const std::string_view text = without_spaces(term.text_operand(0));
  if (text.empty()) return nullptr;
  term.buffer.clear();
  const Fit fit = table::read_value(Type::boolean, text, {}, term.buffer);
  if (!table::is_read(fit)) refuse_misfit(*term.operands[0], Type::boolean, text, fit);
  return term.give_truth(term.buffer.view().starts_with('t'));
}

const Datum* cast(Term& term) {
  const Datum* value = term.operand(0);
  if (value == nullptr) return nullptr;
  return term.type == Type::boolean ? term.give_truth(!value->number.is_zero())
                                    : term.give_integer(value->truth ? 1 : 0);
}

void append_datum(Buffer& out, Type type, const Datum& datum) {
  if (table::is_number(type)) {
    datum.number.append_to(out);
  } else if (table::is_moment(type)) {
    table::append_moment(out, datum.moment);
  } else {
    out.append(type == Type::text ? datum.text : datum.truth ? "true" : "false");
  }
}

const Datum* spell(Term& term) {
  term.buffer.clear();
  if (const Datum* value = term.operand(0)) append_datum(term.buffer, term.operands[0]->type, *value);
  return term.give_text(term.buffer.view());
}

}  // namespace rowtree::formula
