// The syntax, from the loosest operators to the tightest:
//
//   formula   = ["="] compared
//   compared  = joined {("=" | "<>" | "<" | "<=" | ">" | ">=") joined}
//   joined    = sum {"&" sum}
//   sum       = product {("+" | "-") product}
//   product   = operand {("*" | "/") operand}
//   operand   = ("-" | "+") operand | "(" compared ")" | number | "text" | [column] | TRUE | FALSE | NAME "(" arguments
//   ")"
#include <array>
#include <string>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "stages/formula/builder.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

class Parser {
 public:
  Parser(std::string_view text, Builder& builder) : text_(text), rest_(text), builder_(&builder) {}

  Term* formula() {
    if (utf8::count_characters(text_) > kMostFormulaCharacters) {
      builder_->mistake({"it is longer than ", kMostFormulaCharacters, " characters"}, "LIMIT_FORMULA");
    }
    accept('=');
    Term* term = operation(0);
    if (peek() != 0 || !rest_.empty()) expected("an operator");
    return term;
  }

 private:
  [[nodiscard]] std::size_t offset() const { return text_.size() - rest_.size(); }

  /// Skips spaces, and tells the builder the place. 0 at the end.
  char peek() {
    while (!rest_.empty() && (is_space(rest_.front()) || space_length(rest_) > 0)) {
      rest_.remove_prefix(utf8::sequence_length(rest_.front()));
    }
    builder_->at(offset());
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool accept(char byte) { return peek() == byte && take(rest_, byte); }

  [[noreturn]] void expected(std::string_view what) {
    const char next = peek();
    const char* hint = "";
    if (next == '!' || next == '=') hint = "; = is equal, and <> is not equal";
    if (next == '\'' || rest_.starts_with("“") || rest_.starts_with("„"))
      hint = "; text goes in straight double quotes";
    if (next == ',' && rest_.size() > 1 && is_digit(rest_[1])) hint = "; a number is written with a point";
    builder_->mistake({what, " must come here, not ", rest_.empty() ? "the end" : excerpt(rest_), hint});
  }

  Term* operation(std::size_t level) {
    constexpr std::array<std::string_view, 4> kLevels{"=<>", "&", "+-", "*/"};
    if (level == kLevels.size()) return operand();
    Term* left = operation(level + 1);
    for (char sign = peek(); kLevels[level].contains(sign); sign = peek()) {
      const std::size_t start = offset();
      rest_.remove_prefix(1);
      int orders = sign == '=' ? kEqual : sign == '<' ? kLess : kGreater;
      if (level == 0 && sign != '=' && take(rest_, '=')) orders |= kEqual;
      if (orders == kLess && take(rest_, '>')) orders |= kGreater;
      Term* right = operation(level + 1);
      builder_->at(start);
      left = level == 0 ? builder_->comparison(orders, left, right) : builder_->binary(sign, left, right);
    }
    return left;
  }

  Term* operand() {
    if (++depth_ > kMostDepth) builder_->mistake({"it nests more than ", kMostDepth, " deep"}, "LIMIT_FORMULA");
    Term* term = nullptr;
    if (accept('-')) {
      term = builder_->negated(operand());
    } else if (accept('+')) {
      term = operand();
    } else if (accept('(')) {
      term = operation(0);
      if (!accept(')')) expected("an operator or )");
    } else if (accept('"')) {
      term = builder_->text(enclosed('"'));
    } else if (accept('[')) {
      term = builder_->column(enclosed(']'));
    } else {
      term = is_letter(peek()) ? word() : number();
    }
    --depth_;
    return term;
  }

  /// Up to `end`, which stands for itself when it is doubled.
  std::string enclosed(char end) {
    for (std::string text;; text += end) {
      text += take_until(rest_, {&end, 1});
      if (!take(rest_, end)) builder_->mistake({"the closing ", std::string_view(&end, 1), " is missing"});
      if (!take(rest_, end)) return text;
    }
  }

  /// 2026-04-05 would be 2017, and 5/4/2026 a small fraction.
  void refuse_bare_date() const {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of("0123456789-/.:"));
    table::Moment moment;
    const bool has_long_year = run.size() >= sizeof "1/1/2026" - 1 &&
                               (run.find_first_of("-/.") == 4 || run.find_last_of("-/.") == run.size() - 5);
    if ((!has_long_year && !run.contains(':')) || table::read_moment(run, {}, moment) == table::Fit::wrong) return;
    builder_->mistake(
        {"a date or time goes in double quotes: ", excerpt(run), "; a calculation takes spaces around its signs"});
  }

  Term* number() {
    refuse_bare_date();
    std::string_view after = rest_;
    if (DecimalParts parts; !take_decimal(after, parts)) expected("a value");
    const std::string_view digits = rest_.substr(0, rest_.size() - after.size());
    rest_ = after;
    return builder_->constant(Type::decimal, digits);
  }

  Term* word() {
    const std::size_t start = offset();
    while (!rest_.empty() && (is_letter(rest_.front()) || is_digit(rest_.front()) || rest_.front() == '_' ||
                              static_cast<signed char>(rest_.front()) < 0)) {
      rest_.remove_prefix(1);
    }
    const std::string_view written = text_.substr(start, offset() - start);
    const std::string name = lower_case(written);
    const bool is_call = accept('(');
    if (name == "true" || name == "false") {
      if (is_call && !accept(')')) expected(")");
      return builder_->constant(Type::boolean, name);
    }
    if (!is_call) {
      builder_->at(start);
      builder_->mistake({"a column is written [", written, "], and text \"", written, "\""});
    }
    if (name == "sum" && accept('[')) {
      Term* sum = builder_->column(enclosed(']'), Reference::Kind::sum);
      if (accept(')')) return sum;
    }
    Terms list = name == "sum" ? Terms() : arguments();
    builder_->at(start);
    return builder_->call(name, written, std::move(list));
  }

  /// Where a comma is the decimal mark, spreadsheets put ; between arguments. A formula keeps to one of the two, so
  /// that ROUND(1,5; 0) is not read as three.
  Terms arguments() {
    Terms list;
    if (accept(')')) return list;
    do {
      list.push_back(operation(0));
      if (separator_ == 0 && (peek() == ',' || peek() == ';')) separator_ = peek();
    } while (separator_ != 0 && accept(separator_));
    if (peek() == ',' || peek() == ';') {
      builder_->mistake({"both , and ; separate arguments; a number is written with a point"});
    }
    if (!accept(')')) expected("an operator, a comma or )");
    return list;
  }

  std::string_view text_;
  std::string_view rest_;
  Builder* builder_;
  std::size_t depth_ = 0;
  char separator_ = 0;
};

}  // namespace

Term* parse(std::string_view text, Builder& builder) { return Parser(text, builder).formula(); }

}  // namespace rowtree::formula
