// Compiled expressions, and the program that owns them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "xpath/arena.h"
#include "xpath/item.h"
#include "xpath/operators.h"
#include "xpath/regex.h"
#include "xsd/load/store.h"

namespace rowtree::xpath {

struct Definition;
struct Function;

enum class Axis : std::uint8_t {
  child,
  attribute,
  namespace_binding,
  self,
  descendant,
  descendant_or_self,
  following_sibling,
  following,
  parent,
  ancestor,
  ancestor_or_self,
  preceding_sibling,
  preceding,
  /// What `//@name` becomes.
  descendant_attribute,
};

constexpr bool is_reverse(Axis axis) { return axis >= Axis::parent && axis <= Axis::preceding; }

struct NodeTest {
  /// Absent for `node()`.
  std::optional<Kind> kind;
  /// Null for any name.
  const NameTest* name = nullptr;
};

struct SequenceType {
  AtomicType item;
  bool may_be_empty = true;
  bool may_be_many = true;
  /// `empty-sequence()`.
  bool must_be_empty = false;
  /// Of `Type::node`.
  NodeTest test;
};

/// With the operands of each.
enum class Op : std::uint8_t {
  literal,
  sequence,
  context_item,
  position,
  last,
  root,
  current,
  local,
  global,
  /// One, whose value is kept for as long as `Needs::reach` leads to the same node.
  cached,
  /// Its predicates.
  step,
  /// A sequence, and its predicates.
  filter,
  /// Those on both sides of a slash.
  path,
  unite,
  intersect,
  except,
  range,
  arithmetic,
  minus,
  plus,
  value_comparison,
  general_comparison,
  node_comparison,
  all_true,
  any_true,
  is_true,
  is_false,
  exists,
  /// The test, and the two branches.
  condition,
  // These bind `slot` to the first operand, or to each of its items, for the second.
  let,
  for_each,
  some,
  every,
  /// `xsl:for-each`: the second has each item of the first as its focus.
  map,
  // These have one operand and a `type`.
  cast,
  castable,
  instance_of,
  treat,
  /// As an argument is converted for a function.
  convert,
  // These have the arguments.
  call,
  user_call,
  /// The values to look up, and a node of the document to search.
  key,
};

/// What is known of a result before it is evaluated. `other` may be anything.
enum class Shape : std::uint8_t { nodes, boolean, text, other };

/// What an expression's value depends on, apart from the document.
struct Needs {
  static constexpr std::uint8_t kRoot = 254;
  static constexpr std::uint8_t kNothing = 255;
  static constexpr std::uint32_t kNoLocal = ~std::uint32_t{0};

  /// The value is the same for all context nodes that share their ancestor so many levels up.
  std::uint8_t reach = kNothing;
  bool position = false;
  bool current = false;
  /// Slots are numbered from the outside in, so this tells whether any variable is bound outside.
  std::uint32_t lowest_local = kNoLocal;
};

struct Expr {
  const Expr& operator[](std::size_t place) const { return *operands[place]; }

  Op op = Op::sequence;
  Shape shape = Shape::other;
  Axis axis = Axis::child;
  Arithmetic arithmetic = Arithmetic::add;
  Comparison comparison = Comparison::equal;
  /// It follows the rules of XPath 1.0.
  bool is_compatible = false;
  /// A step of a rule's context: see `Evaluator::match`.
  bool is_in_pattern = false;
  /// If it only goes up to parents: by how many levels.
  std::uint8_t climb = 0;
  std::uint16_t height = 1;
  Needs needs;
  /// Of a local variable, or of a cached value.
  std::uint32_t slot = 0;
  /// A step has its test here.
  SequenceType type;
  std::span<Expr*> operands;
  const Function* function = nullptr;
  const Definition* definition = nullptr;
  /// Of a literal. A call has the name of the file in which it stands.
  Item value;
};

/// A global variable, a user's function, or a key.
struct Definition {
  std::string name;
  const Expr* body = nullptr;
  /// How many local variables it has. The parameters come first.
  std::uint32_t slots = 0;
  std::vector<SequenceType> parameters;
  /// Of a variable: where its value is cached.
  std::uint32_t memo = 0;
  /// Of a key: the alternatives of its pattern, each with the expression that gives a node's values.
  std::vector<std::pair<const Expr*, const Expr*>> key_parts;
};

/// Holds all that is compiled from one set of rules. It knows no document and no job, and so can outlive both.
struct Program {
  Arena arena;
  xsd::Store store;
  std::map<std::string, const NameTest*, std::less<>> name_tests;
  std::map<std::string, const Function*, std::less<>> functions;
  std::uint32_t memos = 0;
  /// Documents must have `Tree::Settings::has_namespaces`.
  bool needs_namespaces = false;
  /// `document()` is called with a name that is only known when it runs.
  bool computes_locations = false;
  /// The given file at a location, as seen from another; null if there is none.
  std::function<const Tree*(std::string_view from, std::string_view location)> find_document;
  Regexes regexes;
};

}  // namespace rowtree::xpath
