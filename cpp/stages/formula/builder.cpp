#include "stages/formula/builder.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "stages/formula/operations.h"
#include "values/numbers.h"

namespace rowtree::formula {
namespace {

using table::is_moment;
using table::is_number;

/// Integers are decimals, and dates are dateTimes.
Type family_of(Type type) {
  if (type == Type::integer) return Type::decimal;
  return is_moment(type) ? Type::date_time : type;
}

/// What a term is, or else what its text seems to be.
Type apparent(const Term* term) { return term->type == Type::text ? term->likely : term->type; }

bool is_literal(const Term* term) { return term->is_constant && term->run == nullptr && term->type == Type::text; }
/// An alternative that fits any type.
bool is_neutral(const Term* term) { return term->run == refusal || (is_literal(term) && term->datum.text.empty()); }

/// Whether the operand at `index` of IF, SWITCH or COALESCE can be its result.
bool is_alternative(const Term& term, std::size_t index) {
  if (term.run == choose) return index % 2 == 1 || index + 1 == term.operands.size();
  return term.run == coalesce || (term.run == bind && index == 2);
}

}  // namespace

std::size_t find_field(std::span<const table::Field> fields, std::string_view name) {
  const std::string key = folded(name);
  std::size_t found = table::kNone;
  for (std::size_t at = 0; at < fields.size(); ++at) {
    if (fields[at].name == name) return at;
    if (found == table::kNone && folded(fields[at].name) == key) found = at;
  }
  return found;
}

std::string list_fields(std::span<const table::Field> fields) {
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const table::Field& field : fields) names.emplace_back(field.name);
  return names.empty() ? "" : concat({"; the columns are ", list_some(names)});
}

void Builder::mistake(Pieces cause, const char* code, Remedies remedies) const {
  const std::size_t character = utf8::count_characters(source_.text.substr(0, offset_)) + 1;
  Error error = make_error(code, {.column = character}, {"has a mistake at character ", character, ": ", concat(cause)},
                           remedies);
  error.subject = source_.option;
  throw std::move(error);
}

Term* Builder::make(Run run, Type type, Terms operands, int variant) {
  Term& term = *tree_->terms.emplace_back(std::make_unique<Term>());
  term.run = run;
  term.type = type;
  term.variant = variant;
  term.evaluation = &tree_->evaluation;
  term.offset = offset_;
  term.is_constant = true;
  for (const Term* operand : operands) {
    term.depth = std::max(term.depth, operand->depth + 1);
    term.is_constant = term.is_constant && operand->is_constant;
  }
  if (term.depth > 3 * kMostDepth) mistake({"it chains too many operations"}, "LIMIT_FORMULA");
  term.operands = std::move(operands);
  return &term;
}

void Builder::guess_type(Term& term, std::string_view example) {
  table::Moment moment;
  Buffer number;
  if (table::read_spelled_moment(example, term.spelling, moment) != table::Fit::wrong) {
    term.likely = !moment.has_date ? Type::time : moment.has_time ? Type::date_time : Type::date;
  } else if (const table::Fit fit = table::read_number(example, term.spelling.decimal_mark, number);
             fit == table::Fit::exact || fit == table::Fit::ambiguous) {
    term.likely = Type::decimal;
  }
}

Term* Builder::text(std::string_view text) {
  Term* term = make(nullptr, Type::text, {});
  term->buffer.append(text);
  term->give_text(term->buffer.view());
  term->spelling.decimal_mark = '.';
  term->spelling.date_format = tree_->evaluation.environment->settings().date_format;
  guess_type(*term, trimmed(text));
  return term;
}

Term* Builder::constant(Type type, std::string_view canonical) {
  Term* spelled = text(canonical);
  spelled->spelling.date_format.clear();
  Term* term = convert(spelled, type);
  if (type == Type::decimal && !canonical.contains('.')) term->type = Type::integer;
  return term;
}

Term* Builder::input(Reference reference) {
  if (reference.kind != Reference::Kind::column && reference.kind != Reference::Kind::row && !source_.allows_totals) {
    mistake({"SUM and TOTAL work only in a mapping's links; here, + adds the cells of a row"});
  }
  for (std::size_t at = 0; at < tree_->references.size(); ++at) {
    const Reference& known = tree_->references[at];
    if (known.kind == reference.kind && known.field == reference.field && known.path == reference.path) {
      return tree_->inputs[at];
    }
  }
  Term* term = make(nullptr, Type::text, {});
  term->is_constant = false;
  term->spelling.decimal_mark = '.';
  tree_->references.push_back(std::move(reference));
  tree_->inputs.push_back(term);
  return term;
}

Term* Builder::column(std::string_view heading, Reference::Kind kind) {
  std::size_t index = find_field(fields_, heading);
  // A spreadsheet's table writes [@Heading].
  if (index == table::kNone && heading.starts_with('@')) index = find_field(fields_, heading.substr(1));
  if (index == table::kNone) {
    mistake({"there is no column ", excerpt(heading), list_fields(fields_)}, "FORMULA_UNKNOWN_COLUMN");
  }
  const table::Field& field = fields_[index];
  Term* term = input({.kind = kind, .field = index});
  if (kind == Reference::Kind::sum) return convert(term, Type::decimal);
  if (term->origin.empty()) {
    term->origin = field.name;
    tree_->may_round |= field.may_round;
    if (field.type == Type::text || source_.reads_cells) term->spelling = field.spelling;
    guess_type(*term, field.sample.example());
    // One number is not enough to call a column of codes numbers.
    const Type sampled = std::min(field.sample.type(), field.sample.doubted_type());
    if (sampled != Type::text || (is_number(term->likely) && field.sample.stray() == nullptr)) term->likely = sampled;
  }
  return convert(term, field.type);
}

Term* Builder::convert(Term* term, Type type) {
  if (family_of(term->type) == family_of(type)) return term;
  if (term->run == refusal) {
    term->type = type;
    return term;
  }
  if (type == Type::text) {
    Term* spelled = make(spell, type, {term});
    spelled->spelling.decimal_mark = '.';
    spelled->likely = term->type;
    return spelled;
  }
  if (term->type != Type::text) {
    if (!is_moment(type) && !is_moment(term->type)) return make(cast, type, {term});
    at(term->offset);
    mistake({"this is of the type ", table::name_of(term->type), ", where ", table::name_of(type), " is needed"});
  }
  if (term->run == spell && family_of(term->likely) == family_of(type)) return term->operands[0];
  // Each alternative is read as its own column spells it.
  if (term->run == choose || term->run == coalesce || term->run == bind) {
    for (std::size_t index = 0; index < term->operands.size(); ++index) {
      if (is_alternative(*term, index)) term->operands[index] = convert(term->operands[index], type);
    }
    term->type = type;
    return term;
  }
  if (term->likely == Type::text && !is_literal(term)) term->likely = type;
  return make(is_number(type) ? read_number : is_moment(type) ? read_moment : read_truth, type, {term});
}

void Builder::merge_spellings(Term& term, std::span<Term* const> sources) {
  bool is_first = true;
  for (const Term* source : sources) {
    if (source->run == refusal || (is_literal(source) && source->datum.text.find_first_of(".,") == std::string::npos)) {
      continue;
    }
    if (std::exchange(is_first, false)) term.spelling = source->spelling;
    // Where they differ, each value must speak for itself.
    if (term.spelling.decimal_mark != source->spelling.decimal_mark) term.spelling.decimal_mark = 0;
    if (term.spelling.date_format != source->spelling.date_format) {
      term.spelling.date_format = tree_->evaluation.environment->settings().date_format;
    }
  }
}

Term* Builder::unify(Term* choice) {
  Terms alternatives;
  for (std::size_t index = 0; index < choice->operands.size(); ++index) {
    Term* operand = choice->operands[index];
    if (is_alternative(*choice, index) && !is_neutral(operand)) alternatives.push_back(operand);
  }
  Type common = alternatives.empty() ? Type::text : apparent(alternatives[0]);
  bool is_typed = false;
  for (const Term* alternative : alternatives) {
    const Type type = apparent(alternative);
    is_typed = is_typed || alternative->type != Type::text;
    const bool fits = family_of(type) == family_of(common) && (type == Type::time) == (common == Type::time);
    if (type != common) common = fits ? family_of(type) : Type::text;
    // A cell's text is only likely to be whole.
    if (alternative->type == Type::text && common == Type::integer) common = Type::decimal;
  }
  choice->likely = common;
  choice->type = is_typed ? common : Type::text;
  alternatives.clear();
  for (std::size_t index = 0; index < choice->operands.size(); ++index) {
    if (!is_alternative(*choice, index)) continue;
    alternatives.push_back(choice->operands[index] = convert(choice->operands[index], choice->type));
  }
  merge_spellings(*choice, alternatives);
  return choice;
}

Term* Builder::binary(char sign, Term* left, Term* right) {
  if (sign == '&') {
    Term* joined = left->run == concatenation ? left : make(concatenation, Type::text, {convert(left, Type::text)});
    right = convert(right, Type::text);
    joined->operands.push_back(right);
    joined->depth = std::max(joined->depth, right->depth + 1);
    joined->is_constant = joined->is_constant && right->is_constant;
    merge_spellings(*joined, joined->operands);
    return joined;
  }
  if (sign == '+' && is_moment(apparent(right))) std::swap(left, right);
  if (const Type type = apparent(left); is_moment(type) && (sign == '+' || sign == '-')) {
    left = convert(left, type);
    if (sign == '-' && (is_moment(apparent(right)) || (right->type == Type::text && !is_number(right->likely)))) {
      tree_->may_round = true;
      return make(days_between, Type::decimal, {left, convert(right, Type::date)});
    }
    return make(add_days, type, {left, convert(right, Type::decimal)}, sign == '+' ? 1 : -1);
  }
  if (sign == '-' && left->type == Type::text && is_moment(apparent(right))) {
    return binary(sign, convert(left, Type::date), right);
  }
  tree_->may_round |= sign == '/';
  const bool is_whole = sign != '/' && left->type == Type::integer && right->type == Type::integer;
  return make(arithmetic, is_whole ? Type::integer : Type::decimal,
              {convert(left, Type::decimal), convert(right, Type::decimal)}, sign);
}

Term* Builder::negated(Term* operand) {
  operand = convert(operand, Type::decimal);
  return make(negative, operand->type, {operand});
}

void Builder::spell_like(Term& literal, const Term& other, int orders) {
  const Term* cell = cell_in(other);
  const std::string_view text = trimmed(literal.datum.text);
  if (cell == nullptr || text.empty()) return;
  Buffer number;
  table::Moment moment;
  const auto is_number_with = [&](char mark) { return table::is_read(table::read_number(text, mark, number)); };
  // A param that was given as a number has a point, whatever the column has.
  const char mark = cell->spelling.decimal_mark;
  if (mark == ',' && is_number_with(',') && (!literal.is_param || text.contains(',')))
    literal.spelling.decimal_mark = ',';
  if (mark == 0 && is_number(apparent(&other)) && is_number_with(0))
    literal.spelling.decimal_mark = is_number_with('.') ? '.' : ',';
  if (table::is_read(table::read_spelled_moment(text, cell->spelling, moment))) {
    literal.spelling.date_format = cell->spelling.date_format;
    literal.spelling.month_names = cell->spelling.month_names;
  }
  literal.spelling.unit = cell->spelling.unit;
  guess_type(literal, text);
  if (!is_ordering(orders)) return;
  // What equals no number, such as 007 or 5 €, still has its place among them.
  if (literal.likely == Type::text && table::is_read(table::read_number(text, literal.spelling, number)))
    literal.likely = Type::decimal;
  const Type type = apparent(&other);
  if (other.type == Type::text && is_moment(type) && is_duration(text)) return;
  if (literal.likely != Type::text || (!is_number(type) && !is_moment(type))) return;
  mistake({excerpt(text), " cannot be compared with column ", excerpt(cell->origin), ", as it is not a ",
           is_number(type) ? "number" : "date or time", " like those there"});
}

Term* Builder::comparison(int orders, Term* left, Term* right) {
  for (const auto& [own, other] : {std::pair(left, right), std::pair(right, left)}) {
    if (is_literal(own)) spell_like(*own, *other, orders);
    if (own->is_constant && own->run == arithmetic && is_moment(apparent(other))) {
      mistake({"a date is compared with a calculation; a date goes in double quotes"});
    }
  }
  if (left->type == Type::text && right->type == Type::text) {
    const auto is_words = [](const Term* term) { return is_literal(term) && term->likely == Type::text; };
    return make(is_words(left) || is_words(right) ? compare_text : compare_untyped, Type::boolean, {left, right},
                orders);
  }
  const Type type = family_of(left->type == Type::text || is_number(right->type) ? right->type : left->type);
  const Type wanted = is_moment(type) ? Type::date : type;
  return make(compare_typed, Type::boolean, {convert(left, wanted), convert(right, wanted)}, orders);
}

/// False if the term fails whenever it is evaluated.
bool Builder::fold(Term& term, Fault& fault) {
  if (term.run == nullptr) return true;
  if (term.is_constant) {
    try {
      const Datum* value = term.get();
      if (value != nullptr) term.datum = *value;
      term.result = value != nullptr ? &term.datum : nullptr;
      term.run = nullptr;
      return true;
    } catch (Fault& thrown) {
      fault = std::move(thrown);
      return false;
    }
  }
  const bool is_lazy = term.run == choose || term.run == coalesce || term.run == junction;
  for (std::size_t index = 0; index < term.operands.size(); ++index) {
    if (!fold(*term.operands[index], fault) && (index == 0 || !is_lazy)) return false;
  }
  return true;
}

Term* Builder::finish(Term* root) {
  if (source_.is_condition) root = convert(root, Type::boolean);
  if (Fault fault; !fold(*root, fault)) {
    Error error = make_error(fault.code, {}, {"fails for every row: ", fault.cause}, fault.remedies);
    error.subject = source_.option;
    throw std::move(error);
  }
  return root;
}

}  // namespace rowtree::formula
