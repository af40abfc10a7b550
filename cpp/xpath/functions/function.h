// The built-in functions: those of XPath 2.0, and a few of XSLT. Each file beside this one has a table of them.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "xpath/evaluator.h"

namespace rowtree::xpath {

/// The arguments, which have the types that the function declares, and the place for its result.
class Call {
 public:
  /// `starts` has the place in `stack` of each argument, and of their end.
  Call(Evaluator& own_evaluator, const Expr& own_expression, Items stack, std::span<const std::size_t> starts,
       std::vector<Item>& results)
      : evaluator(own_evaluator), expression(own_expression), stack_(stack), starts_(starts), results_(results) {}

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  /// Empty for one that was left out.
  Items operator[](std::size_t place) const {
    return place < size() ? stack_.subspan(starts_[place], starts_[place + 1] - starts_[place]) : Items();
  }
  /// Null for an empty sequence.
  [[nodiscard]] const Item* item(std::size_t place) const {
    return (*this)[place].empty() ? nullptr : &stack_[starts_[place]];
  }
  /// Of a string. An empty sequence is an empty one.
  [[nodiscard]] std::string_view text(std::size_t place) const {
    return (*this)[place].empty() ? "" : item(place)->text();
  }
  /// Fails if that argument names a collation other than the order of code points.
  void check_collation(std::size_t place) const;
  /// The string value, as the expression's version of XPath writes it.
  [[nodiscard]] std::string_view text_of(const Item& item) const;
  [[nodiscard]] Arena& arena() const { return evaluator.scratch(); }

  void give(Item item) {
    evaluator.check_room(results_.size());
    results_.push_back(item);
  }
  void give(Items items) { results_.insert(results_.end(), items.begin(), items.end()); }
  void give_boolean(bool value) { give(Item::of_boolean(value)); }
  void give_integer(std::integral auto value) { give(Item::of_integer(value)); }
  /// A part of an argument, or another text that lasts.
  void give_view(std::string_view text) { give(Item::of_text(text)); }
  void give_copy(std::string_view text);
  /// For a text that is being made. Fails past the limit on their length.
  static void check_length(std::size_t bytes);

  Evaluator& evaluator;
  const Expr& expression;

 private:
  Items stack_;
  std::span<const std::size_t> starts_;
  std::vector<Item>& results_;
};

inline constexpr std::string_view kCodepointCollation = "http://www.w3.org/2005/xpath-functions/collation/codepoint";

/// What stands in for the last required argument, if that is left out.
enum class Implied : std::uint8_t { nothing, context_item, context_text };

struct Function {
  std::string_view name;
  /// Each is the name of an atomic type, `item` or `node`, with any `?` or `*`. Those after a `|` may be left out.
  std::string_view parameters;
  Shape shape;
  void (*run)(Call& call);
  Implied implied = Implied::nothing;
  bool needs_namespaces = false;

  // `find_function` reads these from `parameters`.
  std::span<const SequenceType> types{};
  std::size_t least = 0;
};

/// Null if there is none of that local name.
const Function* find_function(Program& program, std::string_view name);

std::span<const Function> text_functions();
std::span<const Function> regex_functions();
std::span<const Function> number_functions();
std::span<const Function> sequence_functions();
std::span<const Function> node_functions();
std::span<const Function> time_functions();

}  // namespace rowtree::xpath
