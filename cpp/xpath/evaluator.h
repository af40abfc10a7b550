// Evaluates expressions on one document at a time.
//
// Each expression pushes its items on one stack, and an operator replaces its operands' items with its own. New texts
// go to a scratch arena, which each `enter` empties. What must last for the document, which is the global variables
// and the cached parts of expressions, is copied to another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.h"
#include "base/host.h"
#include "xpath/expression.h"
#include "xpath/work.h"

namespace rowtree::xpath {

struct Focus {
  Item item;
  std::uint32_t position = 0;
  /// 0 where there is no focus, as in a function.
  std::uint32_t size = 0;

  static Focus on(Item item) { return {item, 1, 1}; }
};

/// The work that a document may take, unless the user says otherwise.
inline constexpr std::uint64_t kStepsForAnyDocument = 100'000'000;
inline constexpr std::uint64_t kStepsForEachNode = 1'000;
/// The most items at one time, and as many more for each node of the document.
inline constexpr std::size_t kMostItems = 5'000'000;
inline constexpr std::size_t kItemsForEachNode = 2;

/// Its functions throw `Failure` for a dynamic error, after which it can go on, and `Error` for a limit.
class Evaluator {
 public:
  /// A node that a context selects, or would if its predicate had not failed.
  struct Match {
    NodeId node = 0;
    const Failure* failure = nullptr;
  };

  Evaluator(Program& program, Host& host, Budget& budget);

  /// Forgets all that it knew of the last document. Global variables have the root of this one as their focus.
  void begin(const Tree& document);
  /// Begins a rule, whose expressions share `slots` local variables and have `focus`. It ends all earlier results.
  void enter(std::uint32_t slots, const Focus& focus);
  /// The variable is evaluated when it is first needed.
  void bind(std::uint32_t slot, const Expr& value);
  void bind(std::uint32_t slot, Items value);

  /// The result lasts until the next call.
  Items evaluate(const Expr& expression);
  bool is_true(const Expr& expression);
  /// For one of `Builder::finish_pattern`. A predicate that fails spoils only the nodes that depend on it.
  const std::vector<Match>& match(const Expr& selection);

  /// Appends the values that a schema's type gives to a text.
  void add_typed(std::string_view text, const xsd::SimpleType& type, std::vector<Item>& values);

  Program& program;
  Host& host;
  Work work;

  [[nodiscard]] Arena& scratch() { return scratch_; }
  /// For what is about to hold so many more items.
  void check_room(std::uint64_t count) const {
    if (stack_.size() + count > most_items_) [[unlikely]]
      refuse_length();
  }

 private:
  struct Variable {
    /// Null once it is evaluated.
    const Expr* pending = nullptr;
    const Focus* focus = nullptr;
    /// With `is_single`, the value is `single`.
    Items items;
    Item single;
    bool is_single = false;
  };
  struct Memo {
    /// The `generation_` in which it was filled.
    std::uint64_t generation = 0;
    Item anchor;
    std::span<Item> room;
    std::size_t size = 0;
    bool is_being_filled = false;
  };
  using KeyIndex = std::map<std::string, std::vector<NodeId>, std::less<>>;
  class Level;
  class Frame;

  // evaluator.cpp
  void push(const Expr& expression, const Focus& focus);
  bool test(const Expr& expression, const Focus& focus);
  bool exists(const Expr& expression, const Focus& focus);
  void push_local(std::uint32_t slot);
  void push_global(const Definition& variable);
  void push_cached(const Expr& holder, const Focus& focus);
  void remember(Memo& memo, std::size_t start);
  void set(std::uint32_t slot, Items value);
  void push_loop(const Expr& loop, const Focus& focus);
  bool quantify(const Expr& quantifier, const Focus& focus);
  void push_call(const Expr& call, const Focus& focus);
  void push_user_call(const Expr& call, const Focus& focus);

  // paths.cpp
  void push_step(const Expr& step, const Focus& focus, std::size_t most);
  void push_path(const Expr& path, const Focus& focus);
  void push_set(const Expr& operation, const Focus& focus);
  void push_key(const Expr& call, const Focus& focus);
  const KeyIndex& index_of(const Definition& key, const Tree& tree);
  void filter(std::size_t start, const Expr& predicate, bool is_in_pattern);
  bool passes(const Expr& predicate, const Focus& focus);
  bool passes_in_pattern(const Expr& predicate, const Focus& focus);
  void sort_nodes(std::size_t start);
  static const Item& context_node(const Focus& focus);

  // operations.cpp
  void atomize(std::size_t start);
  /// Nothing for an empty sequence.
  std::optional<Item> atom(const Expr& expression, const Focus& focus, bool takes_first = false);
  void push_arithmetic(const Expr& operation, const Focus& focus);
  void push_range(const Expr& range, const Focus& focus);
  void push_comparison(const Expr& comparison, const Focus& focus);
  bool compare_sequences(const Expr& comparison, const Focus& focus);
  void push_typed(const Expr& operation, const Focus& focus);
  /// By the rules for a function's arguments. `owner` names it in a message.
  void convert(std::size_t start, const SequenceType& type, bool is_compatible, std::string_view owner);

  void add(Item item) { stack_.push_back(item); }
  void add(Items items);
  [[nodiscard]] Items from(std::size_t start) const { return Items(stack_).subspan(start); }
  void drop(std::size_t start) { stack_.resize(start); }
  /// Removes the operands that lie below a result.
  void drop_between(std::size_t start, std::size_t end) {
    stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(start),
                 stack_.begin() + static_cast<std::ptrdiff_t>(end));
  }
  [[noreturn]] void refuse_length() const;

  Lease lease_;
  Arena scratch_{&lease_};
  Arena lasting_{&lease_};
  const Tree* document_ = nullptr;
  std::size_t most_items_ = kMostItems;
  std::uint64_t generation_ = 0;
  std::vector<Memo> memos_;
  std::map<std::pair<const Definition*, const Tree*>, KeyIndex> keys_;

  std::vector<Item> stack_;
  std::vector<Variable> locals_;
  /// Where the innermost function's variables begin.
  std::size_t frame_ = 0;
  std::uint32_t depth_ = 0;
  Focus focus_;
  Item current_;
  /// Where each argument of the open calls begins on the stack.
  std::vector<std::size_t> argument_starts_;
  std::vector<Item> results_;

  std::vector<Match> matches_;
  /// The nodes on which a predicate of the context failed.
  std::map<NodeId, Failure> spoiled_;
};

/// Counts one level of nesting for as long as it lives.
class Evaluator::Level {
 public:
  explicit Level(Evaluator& owner);
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

 private:
  std::uint32_t& depth_;
};

/// The local variables of a function, a global variable or a key.
class Evaluator::Frame {
 public:
  Frame(Evaluator& owner, std::uint32_t slots)
      : owner_(owner), outer_(std::exchange(owner.frame_, owner.locals_.size())), current_(owner.current_) {
    owner.locals_.resize(owner.frame_ + slots);
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    while (owner_.locals_.size() > owner_.frame_) owner_.locals_.pop_back();
    owner_.frame_ = outer_;
    owner_.current_ = current_;
  }

 private:
  Evaluator& owner_;
  std::size_t outer_;
  Item current_;
};

}  // namespace rowtree::xpath
