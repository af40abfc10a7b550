// Speed: warm
#include "xsd/validate/content_model.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "base/hints.h"
#include "xsd/load/document.h"

namespace rowtree::xsd {
namespace {

using Kind = Particle::Kind;

constexpr std::size_t kMostReadings = 256;
/// The type's own content: it follows the start in a sequence, which is part 0.
constexpr std::uint32_t kContent = 2;

bool is_leaf(const Particle& particle) { return particle.kind == Kind::element || particle.kind == Kind::wildcard; }

/// To extend one `all` group by another gives a sequence of the two.
bool is_all_group(const Particle& particle) {
  return particle.kind == Kind::all ||
         (particle.kind == Kind::sequence && !particle.children.empty() &&
          std::ranges::all_of(particle.children, [](const Particle* child) { return is_all_group(*child); }));
}

}  // namespace

ROWTREE_COLD ContentModel::ContentModel(const Particle* content)
    : is_all_(content != nullptr && is_all_group(*content)) {
  static const Particle kEmptySequence;
  parts_.push_back({.particle = &kEmptySequence});
  parts_.push_back({.particle = &kEmptySequence, .end = kContent});
  if (content != nullptr) {
    add_part(*content, 0);
    parts_[kStart].required_after = content->is_emptiable ? 0 : 1;
  }
  parts_[0].end = size();
}

ROWTREE_COLD void ContentModel::add_part(const Particle& particle, std::uint32_t parent) {
  if (particle.kind == Kind::all && !is_all_) {
    fail_at(*particle.node, "XSD_INVALID", {"an all group must be the whole content of its type"});
  }
  const std::uint32_t number = size();
  Part part{.particle = &particle, .parent = parent, .least = particle.is_emptiable ? 0 : particle.min_occurs};
  part.is_counted =
      is_all_ ? is_leaf(particle) : part.least > 1 || (particle.max_occurs > 1 && particle.max_occurs != kUnbounded);
  part.counter = is_all_ ? width_ - 1 : parts_[parent].counter;
  if (part.is_counted) width_ = std::max(width_, ++part.counter + 1);
  part.may_repeat = particle.max_occurs > 1 || parts_[parent].may_repeat;
  parts_.push_back(part);

  if (particle.kind == Kind::wildcard) wildcards_.push_back(number);
  if (particle.kind == Kind::element) {
    const auto [entry, is_new] = list_by_name_.try_emplace(std::string(particle.element->name.local), lists_.size());
    if (is_new) lists_.emplace_back();
    lists_[entry->second].push_back(number);
  }
  const auto is_required = [&](const Particle* child) {
    return particle.kind == Kind::sequence && !child->is_emptiable;
  };
  auto after = static_cast<std::uint32_t>(std::ranges::count_if(particle.children, is_required));
  std::uint32_t before = 0;
  for (const Particle* child : particle.children) {
    const std::uint32_t inner = size();
    add_part(*child, number);
    parts_[inner].required_before = is_required(child) ? before++ : before;
    parts_[inner].required_after = is_required(child) ? --after : after;
  }
  parts_[number].end = size();
}

std::span<const std::uint32_t> ContentModel::leaves_named(std::string_view local) const {
  const auto found = list_by_name_.find(local);
  return found == list_by_name_.end() ? std::span<const std::uint32_t>() : lists_[found->second];
}

void ContentModel::find_moves(std::uint32_t from, std::uint32_t to, std::vector<Move>& moves) const {
  if (is_all_) {
    moves.push_back({.leaf = to});
    return;
  }
  // Moves that keep the same counters and count nothing have the same effect.
  std::uint32_t kept = kUnbounded;
  const auto add = [&](std::uint32_t pivot, bool repeats) {
    const bool counts = repeats && parts_[pivot].is_counted;
    if (counts || kept != parts_[pivot].counter) moves.push_back({.leaf = to, .pivot = pivot, .repeats = repeats});
    if (!counts) kept = parts_[pivot].counter;
  };
  std::uint32_t pivot = from;
  if (from != to) {
    std::uint32_t left = from;
    std::uint32_t right = to;
    for (; !contains(parts_[left].parent, to); left = parts_[left].parent) {
      if (parts_[left].required_after > 0) return;
    }
    for (pivot = parts_[left].parent; parts_[right].parent != pivot; right = parts_[right].parent) {
      if (parts_[right].required_before > 0) return;
    }
    const std::uint32_t required_from_right = parts_[right].required_after + (particle(right).is_emptiable ? 0 : 1);
    if (particle(pivot).kind == Kind::sequence && left < right && parts_[left].required_after == required_from_right) {
      add(pivot, false);
    }
    if (parts_[left].required_after > 0 || parts_[right].required_before > 0) return;
  }
  for (; pivot != 0; pivot = parts_[pivot].parent) {
    if (particle(pivot).max_occurs > 1) add(pivot, true);
    if (parts_[pivot].required_before > 0 || parts_[pivot].required_after > 0) return;
  }
}

bool ContentModel::is_plain(std::uint32_t from, const Move& move) const {
  const Part& pivot = parts_[move.pivot];
  return !is_all_ && parts_[from].counter == pivot.counter && !(move.repeats && pivot.is_counted);
}

bool ContentModel::is_short(Reading reading, std::uint32_t part) const {
  return parts_[part].is_counted && reading[parts_[part].counter] < parts_[part].least;
}

bool ContentModel::has_room(Reading reading, std::uint32_t part) const {
  return (parts_[part].is_counted ? reading[parts_[part].counter] : 1) < particle(part).max_occurs;
}

bool ContentModel::allows(Reading reading, const Move& move) const {
  // A member's counter is one more than its occurrences.
  if (is_all_) return reading[parts_[move.leaf].counter] <= particle(move.leaf).max_occurs;
  for (std::uint32_t part = reading[0]; part != move.pivot; part = parts_[part].parent) {
    if (is_short(reading, part)) return false;
  }
  return !move.repeats || has_room(reading, move.pivot);
}

void ContentModel::apply(Reading reading, const Move& move) const {
  reading[0] = move.leaf;
  if (is_all_) {
    ++reading[parts_[move.leaf].counter];
    return;
  }
  const Part& pivot = parts_[move.pivot];
  // Without an upper bound, all counts from the least on are alike.
  if (move.repeats && pivot.is_counted && (pivot.particle->max_occurs != kUnbounded || is_short(reading, move.pivot))) {
    ++reading[pivot.counter];
  }
  for (std::uint32_t counter = pivot.counter + 1; counter < width_; ++counter) reading[counter] = 1;
}

ContentModel::Numbers ContentModel::missing_members(Reading reading) const {
  Numbers missing;
  if (reading[0] == kStart && particle(kContent).is_emptiable) return missing;
  for (std::uint32_t part = kContent; part < size(); ++part) {
    if (parts_[part].is_counted && reading[parts_[part].counter] <= parts_[part].least) missing.push_back(part);
  }
  return missing;
}

bool ContentModel::may_end(Reading reading) const {
  if (is_all_) return missing_members(reading).empty();
  for (std::uint32_t part = reading[0]; part != 0; part = parts_[part].parent) {
    if (parts_[part].required_after > 0 || is_short(reading, part)) return false;
  }
  return true;
}

bool ContentModel::may_always_end(std::uint32_t leaf) const {
  if (is_all_ && leaf != kStart) return false;
  for (std::uint32_t part = leaf; part != 0; part = parts_[part].parent) {
    if (parts_[part].required_after > 0 || parts_[part].least > 1) return false;
  }
  return true;
}

bool ContentModel::covers(Reading reading, Reading other) const {
  if (is_all_ || reading[0] != other[0]) return is_all_;
  for (std::uint32_t part = reading[0]; part != 0; part = parts_[part].parent) {
    const std::uint32_t counter = parts_[part].counter;
    if (!parts_[part].is_counted || reading[counter] == other[counter]) continue;
    const bool is_lower = reading[counter] < other[counter];
    if (particle(part).max_occurs == kUnbounded ? is_lower : !is_lower || is_short(reading, part)) return false;
  }
  return true;
}

void ContentModel::add_reading(Reading reading, Numbers& readings) const {
  const auto at = [&](std::size_t start) { return Reading(readings).subspan(start, width_); };
  for (std::size_t start = 0; start < readings.size(); start += width_) {
    if (covers(at(start), reading)) return;
  }
  std::size_t kept = 0;
  for (std::size_t start = 0; start < readings.size(); start += width_) {
    if (covers(reading, at(start))) continue;
    for (const std::uint32_t number : at(start)) readings[kept++] = number;
  }
  readings.resize(kept);
  if (kept >= kMostReadings * width_) {
    fail_at(*particle(kContent).node, "LIMIT_SCHEMA",
            {"the nested bounds of this content can count its elements in more than ", kMostReadings, " ways"});
  }
  for (const std::uint32_t number : reading) readings.push_back(number);
}

ROWTREE_COLD bool ContentModel::enter(std::uint32_t part, Move move, std::span<const std::uint32_t> goals,
                                      Detour& detour) const {
  const auto goal = std::ranges::find_if(goals, [&](std::uint32_t leaf) { return contains(part, leaf); });
  if (goal == goals.end()) return false;
  for (std::uint32_t inner = part + 1; inner < *goal;) {
    if (contains(inner, *goal)) {
      ++inner;
      continue;
    }
    const bool is_in_sequence = particle(parts_[inner].parent).kind == Kind::sequence;
    if (is_in_sequence && !particle(inner).is_emptiable) detour.missing.push_back(inner);
    inner = parts_[inner].end;
  }
  move.leaf = *goal;
  detour.move = move;
  return true;
}

ROWTREE_COLD ContentModel::Detour ContentModel::find_detour(Reading reading,
                                                            std::span<const std::uint32_t> goals) const {
  if (is_all_) return {.missing = missing_members(reading)};
  Detour detour;
  for (std::uint32_t part = reading[0]; part != 0; part = parts_[part].parent) {
    if (has_room(reading, part) && enter(part, {.pivot = part, .repeats = true}, goals, detour)) break;
    if (is_short(reading, part)) detour.missing.push_back(part);
    const std::uint32_t parent = parts_[part].parent;
    if (particle(parent).kind != Kind::sequence) continue;
    for (std::uint32_t next = parts_[part].end; next < parts_[parent].end; next = parts_[next].end) {
      if (enter(next, {.pivot = parent}, goals, detour)) return detour;
      if (!particle(next).is_emptiable) detour.missing.push_back(next);
    }
  }
  return detour;
}

ROWTREE_COLD ContentModel::Numbers ContentModel::find_expected(Reading reading) const {
  std::vector<Move> moves;
  for (std::uint32_t part = kContent; part < size(); ++part) {
    if (is_leaf(particle(part))) find_moves(reading[0], part, moves);
  }
  Numbers leaves;
  for (const Move& move : moves) {
    if (allows(reading, move) && (leaves.empty() || leaves.back() != move.leaf)) leaves.push_back(move.leaf);
  }
  return leaves;
}

ROWTREE_COLD bool ContentModel::are_alternatives(std::uint32_t leaf, std::uint32_t other) const {
  while (!contains(leaf, other)) leaf = parts_[leaf].parent;
  return particle(leaf).kind == Kind::choice;
}

}  // namespace rowtree::xsd
