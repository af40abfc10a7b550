#include "values/types.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/message.h"
#include "base/text.h"
#include "values/moments.h"
#include "values/null_words.h"
#include "values/numbers.h"
#include "values/readings.h"
#include "values/units.h"

namespace rowtree::table {
namespace {

constexpr std::array<std::string_view, 7> kNames{"boolean", "integer", "decimal", "date", "dateTime", "time", "text"};

Fit read_boolean(std::string_view text, Buffer& out) {
  // First the words that spreadsheets write for a boolean, then those that people type.
  constexpr int kSpreadsheetWords = 10;
  const int place = find_word(
      "true|false|wahr|falsch|vrai|faux|verdadero|falso|waar|onwaar|yes|no|y|n|1|0|t|f|ja|nein|oui|non|", text);
  if (place < 0) return Fit::wrong;
  out.append(place % 2 == 0 ? "true" : "false");
  return place < kSpreadsheetWords ? Fit::exact : Fit::loose;
}

/// `3.00` is a whole number too.
Fit read_integer(std::string_view text, const Spelling& spelling, Buffer& out) {
  const std::size_t start = out.size();
  const Fit fit = read_number(text, spelling, out);
  const char* const end = out.data() + out.size();
  const char* point = out.data() + start;
  while (point < end && *point != '.') ++point;
  if (point == end) return fit;
  const bool is_whole = std::all_of(point + 1, end, [](char digit) { return digit == '0'; });
  out.commit(is_whole ? point : out.data() + start);
  return is_whole ? Fit::loose : Fit::wrong;
}

Fit read_moment_as(Type type, std::string_view text, const Spelling& spelling, Buffer& out) {
  Moment moment;
  Fit fit = read_spelled_moment(text, spelling, moment);
  if (fit == Fit::wrong || moment.has_date == (type == Type::time)) return Fit::wrong;
  if (fit == Fit::ambiguous) return fit;
  if (moment.has_time == (type == Type::date)) {
    // Spreadsheets add midnight to a date, and drop it from a dateTime.
    const bool is_midnight = moment.hour + moment.minute + moment.second == 0 &&
                             moment.fraction.find_first_not_of('0') == std::string_view::npos;
    if (!is_midnight) return Fit::wrong;
    moment.has_time = !moment.has_time;
    fit = Fit::loose;
  }
  append_moment(out, moment);
  return fit;
}

}  // namespace

const Spelling& canonical_spelling() {
  static const Spelling kCanonical{.decimal_mark = '.'};
  return kCanonical;
}

std::string_view name_of(Type type) { return kNames[std::to_underlying(type)]; }

Type type_named(std::string_view name) {
  return static_cast<Type>(std::find(kNames.begin(), kNames.end() - 1, name) - kNames.begin());
}

Fit read_value(Type type, std::string_view text, const Spelling& spelling, Buffer& out) {
  if (type == Type::boolean) return read_boolean(text, out);
  if (type == Type::integer) return read_integer(text, spelling, out);
  if (type == Type::decimal) return read_number(text, spelling, out);
  if (is_moment(type)) return read_moment_as(type, text, spelling, out);
  out.append(text);
  return Fit::exact;
}

Fault describe_misfit(Type type, std::string_view text, const Spelling& spelling, Fit fit) {
  constexpr std::array kPlainNames{"yes or no",          "a whole number", "a number", "a date",
                                   "a date with a time", "a time of day",  "text"};
  const bool has_mark = is_number(type) && text.find_first_of(".,") != std::string_view::npos;
  const bool has_date = type == Type::date || type == Type::date_time;
  const std::optional<Amount> amount = is_number(type) ? split_amount(text, spelling.unit) : std::nullopt;
  Fault fault{.code = fit == Fit::ambiguous ? "CSV_AMBIGUOUS_VALUE" : "CSV_BAD_VALUE", .has_bad_date = is_moment(type)};
  // Where it is set, the cause is as plain as the issue's message.
  std::string problem;
  std::string form;
  if (fit == Fit::ambiguous) {
    problem = has_mark ? " is another number with a decimal comma than with a point" : " could be more than one date";
  } else if (amount && !amount->currency.empty() && !spelling.currency.empty() &&
             amount->currency != spelling.currency) {
    problem = concat({" is not in ", spelling.currency, ", as the amounts above it are"});
  } else if (has_mark && spelling.decimal_mark != 0) {
    form = concat({" with the decimal mark ", excerpt({&spelling.decimal_mark, 1})});
  } else if (has_date && !spelling.date_format.empty()) {
    form = " of the form " + spelling.date_format;
  }
  const auto said_of = [&](const char* article, std::string_view name) {
    return excerpt(text) + (problem.empty() ? concat({" is not ", article, name, form}) : problem);
  };
  fault.cause = said_of(type == Type::integer ? "an " : "a ", name_of(type));
  fault.issues.push_back(
      {.value = std::string(text), .code = fault.code, .message = said_of("", kPlainNames[std::to_underlying(type)])});

  std::vector<Remedy>& remedies = fault.remedies;
  if (looks_like_null(text)) {
    remedies.emplace_back("nullValues", Value::array({text}), "reads it as a blank");
  } else if (is_number(type) && fit == Fit::wrong && !amount && is_digit(text.front()) && !is_digit(text.back())) {
    remedies.emplace_back("overrides", "can give the field a unit, which is then dropped");
  } else if (has_mark && (fit == Fit::ambiguous || problem.empty())) {
    remedies = number_readings(text, spelling);
  } else if (has_date) {
    remedies = date_readings(text, spelling);
    if (!remedies.empty()) return fault;
    const bool has_name = std::ranges::count_if(text, is_letter) > 2 && std::ranges::any_of(text, is_digit);
    if (has_name && fit == Fit::wrong && !spelling.month_names)
      remedies.emplace_back("locale", "says in which language the months are");
    remedies.emplace_back("dateFormat", "says how dates are written, such as dd/MM/yyyy or M/d/yy");
  }
  return fault;
}

}  // namespace rowtree::table
