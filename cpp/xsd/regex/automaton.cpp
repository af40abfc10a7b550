// Speed: warm
#include "xsd/regex/automaton.h"

#include <algorithm>
#include <ranges>

#include "base/assert.h"

namespace rowtree::xsd {
namespace {

constexpr std::uint32_t kFork = kUnbounded;
constexpr std::uint32_t kNoClass = kUnbounded - 1;
/// Counts expressions written out and states made, since an expression such as `()` makes no state.
constexpr std::size_t kMostEffort = 1'000'000;

}  // namespace

bool Automaton::build(const Expression& root, std::uint32_t horizon) {
  states_.clear();
  horizon_ = horizon;
  effort_ = 0;
  add(kNoClass, 0, 0);
  start_ = emit(root, kAccepting);
  return effort_ <= kMostEffort;
}

std::uint32_t Automaton::add(std::uint32_t character_class, std::uint32_t next, std::uint32_t other) {
  ++effort_;
  states_.push_back({.character_class = character_class, .next = next, .other = other, .twins = {}, .last_visit = 0});
  return static_cast<std::uint32_t>(states_.size() - 1);
}

std::uint32_t Automaton::emit(const Expression& expression, std::uint32_t next) {
  if (++effort_ > kMostEffort) return next;
  switch (expression.kind) {
    case Expression::Kind::character:
      return add(expression.character_class, next, 0);
    case Expression::Kind::sequence:
      for (const Expression* part : std::views::reverse(expression.parts)) next = emit(*part, next);
      return next;
    case Expression::Kind::repeat:
      return emit_repeat(expression, next);
    default:
      ROWTREE_ASSERT(expression.kind == Expression::Kind::alternatives);
  }
  std::uint32_t start = emit(*expression.parts[0], next);
  for (std::size_t i = 1; i < expression.parts.size(); ++i) start = add(kFork, emit(*expression.parts[i], next), start);
  return start;
}

std::uint32_t Automaton::emit_repeat(const Expression& repeat, std::uint32_t next) {
  if (repeat.min > horizon_) return add(kNoClass, 0, 0);
  const Expression& part = *repeat.parts[0];
  std::uint32_t start = next;
  std::uint32_t required = repeat.min;
  if (repeat.max >= horizon_) {
    // The loop's body doubles as one required copy, or nested `+` would double in size at each level.
    const std::uint32_t loop = add(kFork, 0, next);
    const std::uint32_t body = emit(part, loop);
    states_[loop].next = body;
    start = required == 0 ? loop : body;
    if (required > 0) --required;
  } else {
    // As (x(x(x)?)?)?, in which few states are live at once.
    for (std::uint32_t copy = repeat.min; copy < repeat.max && effort_ <= kMostEffort; ++copy) {
      const std::size_t first = states_.size();
      start = add(kFork, emit(part, start), next);
      if (copy > repeat.min && effort_ <= kMostEffort) link_twins(first);
    }
  }
  for (; required > 0 && effort_ <= kMostEffort; --required) start = emit(part, start);
  return start;
}

void Automaton::link_twins(std::size_t first) {
  const std::size_t size = states_.size() - first;
  for (std::size_t twin = first; twin < states_.size(); ++twin) {
    auto& twins = states_[twin - size].twins;
    twins[twins[0] == 0 ? 0 : 1] = static_cast<std::uint32_t>(twin);
  }
}

bool Automaton::has_live_twin(const State& state) const {
  return std::ranges::any_of(state.twins,
                             [&](std::uint32_t twin) { return twin != 0 && states_[twin].last_visit == visit_; });
}

void Automaton::start(States& to) {
  pending_.push_back(start_);
  follow_forks(to);
}

void Automaton::step(const States& from, const std::vector<std::uint32_t>& classes, States& to) {
  for (const std::uint32_t number : from) {
    const State& state = states_[number];
    if (std::ranges::binary_search(classes, state.character_class)) pending_.push_back(state.next);
  }
  follow_forks(to);
}

void Automaton::follow_forks(States& to) {
  to.clear();
  ++visit_;
  while (!pending_.empty()) {
    const std::uint32_t number = pending_.back();
    pending_.pop_back();
    State& state = states_[number];
    if (state.last_visit == visit_) continue;
    state.last_visit = visit_;
    if (has_live_twin(state)) continue;
    if (state.character_class == kFork) {
      pending_.push_back(state.next);
      pending_.push_back(state.other);
    } else {
      to.push_back(number);
    }
  }
  std::erase_if(to, [&](std::uint32_t number) { return has_live_twin(states_[number]); });
  // One order for each set, so that equal sets are recognised.
  std::ranges::make_heap(to);
  std::ranges::sort_heap(to);
}

}  // namespace rowtree::xsd
