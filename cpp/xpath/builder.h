// Makes the nodes of an expression, notes what each depends on, and rewrites what can be evaluated more cheaply.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "xpath/expression.h"

namespace rowtree::xpath {

/// How deeply expressions and calls may nest as they are evaluated.
inline constexpr std::uint32_t kMostDepth = 1500;

class Builder {
 public:
  Builder(Program& program, bool is_compatible) : program_(program), is_compatible_(is_compatible) {}

  /// `parts` has all that is particular to the node, other than its operands.
  Expr* make(const Expr& parts, std::span<Expr* const> operands);
  Expr* make(const Expr& parts, std::initializer_list<Expr*> operands = {}) {
    return make(parts, std::span(operands.begin(), operands.size()));
  }
  Expr* literal(Item value) { return make({.op = Op::literal, .value = value}); }
  Expr* text(std::string_view text) { return literal(Item::of_text(program_.arena.keep(text))); }
  Expr* step(Axis axis, NodeTest test, std::span<Expr* const> predicates = {});
  Expr* path(Expr* left, Expr* right) { return make({.op = Op::path}, {left, right}); }
  /// `left//right`.
  Expr* path_below(Expr* left, Expr* right);
  /// Of a built-in function that exists.
  Expr* call(std::string_view name, std::initializer_list<Expr*> arguments);

  /// The last step for a whole expression: it caches each part that many evaluations would share.
  const Expr* finish(Expr* expression);
  /// In its place for a pattern of XSLT: for each alternative, an expression that selects the nodes which match it.
  std::vector<const Expr*> finish_pattern(Expr* pattern);

 private:
  /// Null unless `descendant-or-self::node()/expression` can be said in one step.
  Expr* deepened(const Expr& expression);
  Expr* anchored(Expr* pattern);
  Expr* cached(Expr* expression);
  void cache_parts(Expr& expression);

  Program& program_;
  bool is_compatible_;
};

}  // namespace rowtree::xpath
