// A recursive descent that follows the specification's grammar. It is more lenient in two ways, because published
// schemas need it: any punctuation may be escaped, and a `-` that can form no range stands for itself.
#include "xsd/regex/pattern_syntax.h"

#include <cstddef>
#include <optional>

#include "base/error.h"
#include "base/name_table.h"
#include "base/text.h"
#include "base/utf8.h"
#include "xsd/regex/unicode_blocks.h"

namespace rowtree::xsd {
namespace {

using Kind = Expression::Kind;
using Property = CharacterClass::Property;

constexpr std::string_view kCategories =
    "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po Z Zs Zl Zp S Sm Sc Sk So C Cc Cf Co Cn";

class Parser {
 public:
  Parser(std::string_view source, Store& store, Dialect dialect)
      : source_(source), rest_(source), store_(store), dialect_(dialect) {}

  PatternSyntax parse() {
    syntax_.root = &alternatives(0);
    if (!rest_.empty()) refuse("has a ) that closes nothing");
    return std::move(syntax_);
  }

 private:
  [[noreturn]] void refuse(std::string_view fault) const {
    fail("XSD_PATTERN", {}, {"the pattern ", excerpt(source_), " ", fault});
  }

  void check_depth(std::uint32_t depth) const {
    if (depth > kMostNesting) refuse("is nested too deeply");
  }

  Expression& make(Kind kind) {
    auto& expression = store_.make<Expression>();
    expression.kind = kind;
    return expression;
  }

  Expression& alternatives(std::uint32_t depth) {
    check_depth(depth);
    Expression& result = make(Kind::alternatives);
    do {
      Expression& branch = make(Kind::sequence);
      branch.matches_empty = true;
      while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
        branch.parts.push_back(&piece(depth));
        branch.matches_empty &= branch.parts.back()->matches_empty;
      }
      result.parts.push_back(&branch);
      result.matches_empty |= branch.matches_empty;
    } while (take(rest_, '|'));
    return result;
  }

  const Expression& piece(std::uint32_t depth) {
    const Expression& part = atom(depth);
    std::uint32_t min = 0;
    std::uint32_t max = kUnbounded;
    if (take(rest_, '?')) {
      max = 1;
    } else if (take(rest_, '+')) {
      min = 1;
    } else if (take(rest_, '{')) {
      min = max = count();
      if (take(rest_, ',')) max = rest_.starts_with('}') ? kUnbounded : count();
      if (!take(rest_, '}') || max < min) refuse_count();
    } else if (!take(rest_, '*')) {
      return part;
    }
    Expression& repeat = make(Kind::repeat);
    repeat.parts.push_back(&part);
    // What matches nothing only at an anchor is still required.
    repeat.min = part.matches_empty && !dialect_.is_xpath ? 0 : min;
    repeat.max = max;
    repeat.matches_empty = min == 0 || part.matches_empty;
    repeat.is_reluctant = dialect_.is_xpath && take(rest_, '?');
    return repeat;
  }

  [[noreturn]] void refuse_count() const { refuse("has a count that is not like {2}, {2,} or {2,5}"); }

  std::uint32_t count() {
    const std::string_view digits = take_digits(rest_);
    if (digits.empty()) refuse_count();
    return static_cast<std::uint32_t>(number_up_to(digits, kUnbounded));
  }

  const Expression& atom(std::uint32_t depth) {
    if (take(rest_, '(')) {
      const bool captures = !dialect_.is_xpath || !rest_.starts_with("?:");
      if (!captures) rest_.remove_prefix(2);
      const std::uint32_t number = captures ? ++syntax_.groups : 0;
      Expression& group = alternatives(depth + 1);
      if (!take(rest_, ')')) refuse("lacks a )");
      group.group = number;
      return group;
    }
    if (const Expression* special = dialect_.is_xpath ? anchor_or_reference() : nullptr) return *special;
    const std::string_view start = rest_;
    const CharacterClass& set = character_class();
    const std::string spelling(start.data(), start.size() - rest_.size());
    std::uint32_t& number = class_numbers_[spelling];
    if (number == 0) {
      syntax_.classes.push_back(&set);
      number = static_cast<std::uint32_t>(syntax_.classes.size());
    }
    Expression& character = make(Kind::character);
    character.character_class = number - 1;
    return character;
  }

  const Expression* anchor_or_reference() {
    Expression* found = nullptr;
    if (take(rest_, '^')) {
      found = &make(Kind::line_start);
    } else if (take(rest_, '$')) {
      found = &make(Kind::line_end);
    } else if (rest_.size() > 1 && rest_[0] == '\\' && is_digit(rest_[1])) {
      found = &make(Kind::back_reference);
      // Further digits belong to it for as long as there is such a group.
      for (rest_.remove_prefix(1); !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
        const std::uint32_t longer = (found->group * 10) + static_cast<std::uint32_t>(rest_[0] - '0');
        if (longer == 0 || longer > syntax_.groups) break;
        found->group = longer;
      }
      if (found->group == 0) refuse("refers back to a group that it does not have");
    }
    if (found != nullptr) found->matches_empty = true;
    return found;
  }

  const CharacterClass& character_class() {
    const char first = rest_.front();
    if (first == '?' || first == '*' || first == '+') refuse("has a ?, * or + with nothing to repeat");
    if (take(rest_, '[')) return bracketed(0);
    auto& set = store_.make<CharacterClass>();
    if (take(rest_, '.')) {
      set.is_negated = true;
      if (dialect_.dot_matches_all) return set;
      add(set, '\n', '\n');
      add(set, '\r', '\r');
    } else if (const std::optional<char32_t> character = member(set)) {
      add(set, *character, *character);
    }
    return set;
  }

  /// After the `[`.
  const CharacterClass& bracketed(std::uint32_t depth) {
    check_depth(depth);
    auto& set = store_.make<CharacterClass>();
    set.is_negated = take(rest_, '^');
    if (rest_.starts_with(']')) refuse("has an empty []");
    while (!take(rest_, ']')) {
      if (rest_.empty() || set.subtracted != nullptr) refuse("lacks a ]");
      if (rest_.starts_with("-[")) {
        rest_.remove_prefix(2);
        set.subtracted = &bracketed(depth + 1);
      } else if (const std::optional<char32_t> first = member(set)) {
        add(set, *first, range_end(set, *first));
      }
    }
    return set;
  }

  char32_t range_end(CharacterClass& set, char32_t first) {
    if (rest_.size() < 2 || rest_[0] != '-' || rest_[1] == '[' || rest_[1] == ']') return first;
    rest_.remove_prefix(1);
    const std::optional<char32_t> last = member(set);
    if (!last || *last < first) refuse("has a range whose ends are not two characters in order");
    return *last;
  }

  /// Reads one character, or else adds the class that an escape names to `set`.
  std::optional<char32_t> member(CharacterClass& set) {
    const bool is_escaped = take(rest_, '\\');
    if (rest_.empty()) refuse("ends in a \\");
    const char letter = rest_.front();
    const char* at = rest_.data();
    const char32_t character = utf8::decode(at);
    rest_.remove_prefix(static_cast<std::size_t>(at - rest_.data()));
    if (!is_escaped || !(is_letter(letter) || is_digit(letter))) return character;
    if (letter == 'n') return '\n';
    if (letter == 'r') return '\r';
    if (letter == 't') return '\t';
    set.parts.push_back(&escaped_class(letter));
    return std::nullopt;
  }

  const CharacterClass& escaped_class(char letter) {
    auto& set = store_.make<CharacterClass>();
    set.is_negated = letter < 'a';
    switch (letter | 0x20) {
      case 's':
        for (const char32_t space : {U' ', U'\t', U'\n', U'\r'}) add(set, space, space);
        break;
      case 'i':
        set.property = Property::name_start;
        break;
      case 'c':
        set.property = Property::name_character;
        break;
      case 'w':
        set.property = Property::word;
        break;
      case 'd':
        set.property = Property::category;
        set.category = "Nd";
        break;
      case 'p':
        read_property(set);
        break;
      default:
        refuse(concat({"has \\", std::string_view(&letter, 1), ", which is not an escape in XSD"}));
    }
    return set;
  }

  void read_property(CharacterClass& set) {
    const std::size_t end = rest_.find('}');
    if (!rest_.starts_with('{') || end == std::string_view::npos) refuse("has a \\p without {…}");
    const std::string_view name = rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    if (has_word(kCategories, name)) {
      set.property = Property::category;
      set.category = name;
    } else if (!name.starts_with("Is") || !append_block(name.substr(2), set.ranges)) {
      refuse(concat({"names ", excerpt(name), ", which is not a category or block of XSD 1.0"}));
    }
  }

  static void add(CharacterClass& set, char32_t first, char32_t last) {
    set.ranges.push_back({.first = first, .last = last});
  }

  std::string_view source_;
  std::string_view rest_;
  Store& store_;
  Dialect dialect_;
  PatternSyntax syntax_;
  /// By spelling, from 1.
  NameMap class_numbers_;
};

}  // namespace

PatternSyntax parse_pattern(std::string_view source, Store& store, Dialect dialect) {
  return Parser(source, store, dialect).parse();
}

}  // namespace rowtree::xsd
