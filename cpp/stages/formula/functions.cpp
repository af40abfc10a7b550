// The functions of the language, and the types of their arguments.
#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "stages/formula/builder.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

constexpr std::uint8_t kMany = 255;

struct Function {
  const char* name;
  /// A letter for each argument, of which the last repeats: `n`umber, `t`ext, `d`ate, `b`oolean or `?` for any.
  const char* arguments;
  std::uint8_t fewest;
  std::uint8_t most;
  Type result = Type::text;
  /// Null for one that is not evaluated for each row.
  Run run = nullptr;
  std::uint8_t variant = 0;
};

constexpr std::array<Function, 41> kFunctions{{
    {"if", "b?", 2, 3, Type::text, choose},
    {"switch", "?", 3, kMany},
    {"and", "b", 1, kMany, Type::boolean, junction, 0},
    {"or", "b", 1, kMany, Type::boolean, junction, 1},
    {"not", "b", 1, 1, Type::boolean, negation},
    {"isblank", "?", 1, 1, Type::boolean, blankness},
    {"coalesce", "?", 1, kMany, Type::text, coalesce},
    {"exact", "t", 2, 2, Type::boolean, exact},
    {"error", "t", 1, 1, Type::text, refusal},
    {"round", "n", 1, 2, Type::decimal, rounding, std::to_underlying(Rounding::half_away)},
    {"roundup", "n", 1, 2, Type::decimal, rounding, std::to_underlying(Rounding::away)},
    {"rounddown", "n", 1, 2, Type::decimal, rounding, std::to_underlying(Rounding::toward_zero)},
    {"abs", "n", 1, 1, Type::decimal, negative, 1},
    {"min", "?", 1, kMany, Type::decimal, extreme, kLess},
    {"max", "?", 1, kMany, Type::decimal, extreme, kGreater},
    {"mod", "n", 2, 2, Type::decimal, arithmetic, '%'},
    {"upper", "t", 1, 1, Type::text, change_case, 1},
    {"lower", "t", 1, 1, Type::text, change_case, 0},
    {"trim", "t", 1, 1, Type::text, trim},
    {"left", "tn", 1, 2, Type::text, part_of_text, 'L'},
    {"right", "tn", 1, 2, Type::text, part_of_text, 'R'},
    {"mid", "tn", 3, 3, Type::text, part_of_text, 'M'},
    {"len", "t", 1, 1, Type::integer, length},
    {"substitute", "tttn", 3, 4, Type::text, substitute},
    {"textjoin", "tbt", 3, kMany, Type::text, text_join},
    {"find", "t", 2, 2, Type::integer, find_text},
    {"translate", "t", 3, 3, Type::text, translate},
    {"url", "t", 1, 1, Type::text, escape_url},
    {"mod97", "t", 1, 1, Type::integer, mod97},
    {"iban", "t", 1, 1, Type::text, iban},
    {"text", "dt", 2, 2, Type::text, format_moment},
    {"date", "n", 3, 3, Type::date, make_date},
    {"year", "d", 1, 1, Type::integer, part_of_date, 'y'},
    {"month", "d", 1, 1, Type::integer, part_of_date, 'M'},
    {"day", "d", 1, 1, Type::integer, part_of_date, 'd'},
    {"today", "", 0, 0},
    {"now", "", 0, 0},
    {"param", "t", 1, 1},
    {"row", "", 0, 0},
    {"total", "t", 1, 1},
    // The parser takes SUM([column]), so this is any other.
    {"sum", "?", 0, kMany},
}};

}  // namespace

Term* Builder::param(const Term& name) {
  const std::string_view key = name.datum.text;
  const Value& params = tree_->evaluation.environment->settings().params;
  if (!params.has(key)) {
    mistake({"the param ", excerpt(key), " is not given"}, "FORMULA_MISSING_PARAM",
            {Remedy("params", Value::object({{key, "…"}}), "gives it")});
  }
  Term* term = text(params[key].text());
  term->origin = key;
  term->is_param = true;
  return term;
}

Term* Builder::switch_of(Terms arguments) {
  Term* const subject = arguments[0];
  // It stands for the subject, which is then evaluated once.
  Term* bound = subject;
  if (Fault fault; subject->run != nullptr && !(subject->is_constant && fold(*subject, fault))) {
    bound = make(nullptr, subject->type, {});
    bound->is_constant = false;
    bound->spelling = subject->spelling;
    bound->likely = subject->likely;
    bound->origin = subject->origin;
  }
  if (arguments.size() % 2 == 1) arguments.push_back(make(refusal, Type::text, {convert(bound, Type::text)}, 1));
  arguments.erase(arguments.begin());
  for (std::size_t at = 0; at + 1 < arguments.size(); at += 2) arguments[at] = comparison(kEqual, bound, arguments[at]);
  Term* choice = unify(make(choose, Type::text, std::move(arguments)));
  return bound == subject ? choice : unify(make(bind, Type::text, {subject, bound, choice}));
}

Term* Builder::call(std::string_view name, std::string_view written, Terms arguments) {
  const auto function = std::ranges::find_if(kFunctions, [&](const Function& one) { return one.name == name; });
  if (function == kFunctions.end()) {
    std::string names;
    for (const Function& one : kFunctions) names += concat({" ", one.name});
    Buffer capitals;
    tree_->evaluation.environment->append_cased(capitals, names, true);
    mistake({"there is no function ", excerpt(written), "; there are", capitals.view()});
  }
  const auto [_, letters, fewest, most, result, run, variant] = *function;
  if (arguments.size() < fewest || (most != kMany && arguments.size() > most)) {
    const bool is_short = arguments.size() < fewest;
    mistake({written, " takes ",
             fewest == most ? ""
             : is_short     ? "at least "
                            : "at most ",
             counted(is_short ? fewest : most, "argument"), ", not ", arguments.size()});
  }
  for (const char* letter = letters; Term*& argument : arguments) {
    constexpr std::array kTypes{Type::decimal, Type::text, Type::date, Type::boolean};
    if (*letter != '?') argument = convert(argument, kTypes[std::string_view("ntdb").find(*letter)]);
    if (letter[1] != 0) ++letter;
  }

  if (name == "switch") return switch_of(std::move(arguments));
  if (name == "row") return convert(input({.kind = Reference::Kind::row}), Type::integer);
  if (name == "now") return constant(Type::date_time, tree_->evaluation.environment->now());
  if (name == "today") return constant(Type::date, tree_->evaluation.environment->now().substr(0, 10));
  if (name == "sum") mistake({"SUM takes one column, as in SUM([Net]); + adds the cells of a row"});
  if (run == nullptr) {
    const Term& quoted = *arguments[0];
    if (quoted.run != nullptr || !quoted.is_constant) mistake({written, " takes a name in double quotes"});
    if (name == "param") return param(quoted);
    return convert(input({.kind = Reference::Kind::total, .path = std::string(quoted.datum.text)}), Type::decimal);
  }

  Type type = result;
  if (run == choose && arguments.size() == 2) arguments.push_back(text(""));
  if (run == format_moment) arguments[1] = make(date_pattern, Type::text, {arguments[1]});
  if (run == translate && !arguments[0]->is_constant && arguments[1]->is_constant && arguments[2]->is_constant)
    arguments.push_back(make(ascii_translations, Type::text, {arguments[1], arguments[2]}));
  if (run == extreme) {
    for (const Term* argument : arguments) {
      const Type its_type = argument->type == Type::text ? argument->likely : argument->type;
      if (table::is_moment(its_type) && type != Type::date_time) type = its_type;
    }
    for (Term*& argument : arguments) argument = convert(argument, type);
  }
  Term* term = make(run, type, std::move(arguments), variant);
  if (run == choose || run == coalesce) return unify(term);
  const Term& first = *term->operands[0];
  if (run == text_join) {
    merge_spellings(*term, term->operands);
  } else if (*letters == 't') {
    term->spelling = first.spelling;
    term->origin = first.origin;
    term->is_param = first.is_param;
    if (run == trim) term->likely = first.likely;
  }
  // Whoever swaps one decimal mark for the other means the new one.
  if (const std::string_view mark = run == substitute ? term->operands[2]->datum.text : "";
      mark == "." || mark == ",") {
    term->spelling.decimal_mark = mark[0];
  }
  return term;
}

}  // namespace rowtree::formula
