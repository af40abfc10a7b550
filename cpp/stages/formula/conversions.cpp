// Speed: hot
#include <cstring>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

using table::Fit;

/// The usual number: a few digits, with at most a minus and the column's own mark.
ROWTREE_INLINE bool read_plain(std::string_view text, char mark, Decimal& number) {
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

/// The usual date: ISO 8601, on a day that every month has.
bool read_plain(std::string_view text, table::Moment& moment) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return false;
  const auto pair_at = [&](std::size_t at) {
    return is_digit(text[at]) && is_digit(text[at + 1]) ? (text[at] - '0') * 10 + (text[at + 1] - '0') : -10'000;
  };
  moment = {.has_date = true, .year = pair_at(0) * 100 + pair_at(2), .month = pair_at(5), .day = pair_at(8)};
  return moment.year > 0 && moment.month >= 1 && moment.month <= 12 && moment.day >= 1 && moment.day <= 28;
}

[[noreturn]] void blame(const Term& source, std::string_view text, Fault fault) {
  fault.code = "FORMULA_BAD_VALUE";
  std::string message = fault.issues.empty() ? fault.cause : std::move(fault.issues.front().message);
  fault.issues.clear();
  if (!source.origin.empty()) {
    fault.issues.push_back({source.origin, std::string(text), fault.code, std::move(message)});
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

void refuse_text_size() { refuse({"it builds more than ", kMostTextBytes >> 20U, " MiB of text"}, "LIMIT_FORMULA"); }

void append_text(Buffer& out, std::string_view text) {
  const std::size_t size = text.size();
  if (size > 16) {
    out.append(text);
    return;
  }
  // In wasm, a call of memcpy costs more than these few moves, which may overlap.
  char* to = out.reserve(size);
  const char* from = text.data();
  if (size >= 8) {
    std::memcpy(to, from, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
  out.commit(to + size);
}

bool is_blank(Type type, const Datum* datum) {
  return type == Type::text ? without_spaces(datum->text).empty() : datum == nullptr;
}

ROWTREE_APART Fit try_reading(Term& term, Type type, std::string_view text, const table::Spelling& spelling) {
  if (table::is_moment(type)) return table::read_spelled_moment(text, spelling, term.datum.moment);
  term.buffer.clear();
  if (text.size() > 2 * kMostDigits) return Fit::wrong;
  const Fit fit = table::read_value(type, text, spelling, term.buffer);
  if (table::is_read(fit)) term.datum.number = Decimal(term.buffer.view());
  return fit;
}

ROWTREE_APART static const Datum* read_with_care(Term& term, const Datum& cell) {
  const Term& source = *term.operands[0];
  const std::string_view text = without_spaces(cell.text);
  if (text.empty()) return nullptr;
  const Fit fit = try_reading(term, term.type, text, spelling_of(source, cell, term.type));
  if (!table::is_read(fit)) refuse_misfit(source, term.type, text, fit);
  return &term.datum;
}

const Datum* read_number(Term& term) {
  Term& source = *term.operands[0];
  const Datum& cell = *source.get();
  const char mark = cell.cell_type == table::CellType::number ? '.' : source.spelling.decimal_mark;
  const bool is_read = read_plain(cell.text, term.type == Type::decimal ? mark : '\0', term.datum.number);
  return is_read ? &term.datum : read_with_care(term, cell);
}

const Datum* read_moment(Term& term) {
  Term& source = *term.operands[0];
  const Datum& cell = *source.get();
  const bool is_read = source.spelling.date_format.empty() && read_plain(cell.text, term.datum.moment);
  return is_read ? &term.datum : read_with_care(term, cell);
}

const Datum* read_truth(Term& term) {
  const std::string_view text = without_spaces(term.text_operand(0));
  if (text.empty()) return nullptr;
  // A computed column has one of these.
  if (text == "true" || text == "false") return term.give_truth(text.size() == 4);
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
    append_text(out, type == Type::text ? datum.text : datum.truth ? "true" : "false");
  }
}

const Datum* spell(Term& term) {
  term.buffer.clear();
  if (const Datum* value = term.operand(0)) append_datum(term.buffer, term.operands[0]->type, *value);
  return term.give_text(term.buffer.view());
}

}  // namespace rowtree::formula
