// A pattern as a nondeterministic automaton, with its counted repeats written out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "xsd/regex/pattern_syntax.h"

namespace rowtree::xsd {

class Automaton {
 public:
  using States = std::vector<std::uint32_t>;

  /// Builds it for values of at most `horizon` characters. To those, a count of `horizon` or more is the same as no
  /// upper bound, so `.{0,2000000000}` takes two states. False if it would still be too large.
  bool build(const Expression& root, std::uint32_t horizon);

  /// Both give only the states that read a character or accept.
  void start(States& to);
  /// `classes` lists, in order, the character classes that the character is in.
  void step(const States& from, const std::vector<std::uint32_t>& classes, States& to);

  static constexpr std::uint32_t kAccepting = 0;

 private:
  /// Reads a character of a class and goes to `next`; or forks, to `next` and `other`.
  struct State {
    std::uint32_t character_class;
    std::uint32_t next;
    std::uint32_t other;
    /// The same place one optional copy earlier, in the innermost and the outermost count around it; 0 for none. A twin
    /// has one more repeat to spare, so it accepts all that this state does. To follow only the twin keeps the live
    /// states of `(.{0,100}){0,1000}` to a handful.
    std::array<std::uint32_t, 2> twins;
    std::uint64_t last_visit;
  };

  /// Each returns the state from which the expression is matched and `next` then reached.
  std::uint32_t emit(const Expression& expression, std::uint32_t next);
  std::uint32_t emit_repeat(const Expression& repeat, std::uint32_t next);
  std::uint32_t add(std::uint32_t character_class, std::uint32_t next, std::uint32_t other);
  /// The states from `first` on are a copy of those just before them.
  void link_twins(std::size_t first);
  [[nodiscard]] bool has_live_twin(const State& state) const;
  void follow_forks(States& to);

  std::vector<State> states_;
  std::uint32_t start_ = 0;
  std::uint32_t horizon_ = 0;
  std::size_t effort_ = 0;
  std::uint64_t visit_ = 0;
  States pending_;
};

}  // namespace rowtree::xsd
