// Speed: warm
#include "xsd/validate/children.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "base/hints.h"
#include "xsd/validate/wording.h"

namespace rowtree::xsd {
namespace {

void settle(Progress& progress, std::uint32_t leaf) {
  progress.state = progress.rule->first_state + leaf;
  progress.may_end = false;
  progress.strays = 0;
}

void excuse(Progress& progress, std::uint32_t from, std::uint32_t end) {
  progress.excused_from = from;
  progress.excused_end = end;
}

/// Null unless the particle needs just one element.
ROWTREE_COLD const Element* only_need_of(const Particle& particle) {
  const auto is_needed = [](const Particle* child) { return !child->is_emptiable; };
  if (std::ranges::count_if(particle.children, is_needed) != 1) return particle.element;
  return only_need_of(**std::ranges::find_if(particle.children, is_needed));
}

/// `where` is "before <b>" or "in <a>".
ROWTREE_COLD Mismatch missing_parts(const Progress& progress, std::span<const std::uint32_t> parts,
                                    std::string_view where, SchemaSet& schemas) {
  parts = parts.subspan(std::min<std::size_t>(progress.strays, parts.size()));
  std::vector<const Particle*> particles;
  for (const std::uint32_t part : parts) particles.push_back(&progress.rule->model.particle(part));
  if (particles.empty()) return {};
  const Element* only = particles.size() == 1 ? only_need_of(*particles[0]) : nullptr;
  return {.code = "INVALID_MISSING_ELEMENT",
          .cause = concat({describe_missing(particles, schemas), " ", where}),
          .missing = only == nullptr ? "" : only->name.local};
}

}  // namespace

void Children::drop_readings(const Progress& progress) { readings_.resize(progress.readings); }

void Children::add_tallies(std::uint32_t used) {
  if (used > tallies_.size()) tallies_.resize(used);
  for (; tallies_used_ < used; ++tallies_used_) tallies_[tallies_used_] = 0;
}

ContentModel::Reading Children::first_reading(const Progress& progress) {
  const ContentModel& model = progress.rule->model;
  while (readings_.size() < progress.readings + model.width()) readings_.push_back(1);
  const ContentModel::Reading reading(readings_.data() + progress.readings, model.width());
  // Plain edges change only the state.
  if (const std::uint32_t leaf = progress.state - progress.rule->first_state; leaf < model.size()) reading[0] = leaf;
  return reading;
}

std::uint32_t Children::advance(Progress& progress, const Edge& edge) {
  const ContentModel& model = progress.rule->model;
  const ContentModel::Reading reading = first_reading(progress);
  if (edge.moves.size() != 1) return advance_all_readings(progress, edge);
  if (!model.allows(reading, edge.moves[0])) return 0;
  model.apply(reading, edge.moves[0]);
  settle(progress, reading[0]);
  return reading[0];
}

ROWTREE_APART std::uint32_t Children::advance_all_readings(Progress& progress, const Edge& edge) {
  const ContentModel& model = progress.rule->model;
  std::uint32_t taken = 0;
  next_readings_.clear();
  for (const std::uint32_t leaf : edge.leaves) {
    for (std::size_t start = progress.readings; start < readings_.size(); start += model.width()) {
      const ContentModel::Reading reading(readings_.data() + start, model.width());
      moves_.clear();
      model.find_moves(reading[0], leaf, moves_);
      for (const ContentModel::Move& move : moves_) {
        if (!model.allows(reading, move)) continue;
        reading_.assign(reading.begin(), reading.end());
        model.apply(reading_, move);
        model.add_reading(reading_, next_readings_);
        if (taken == 0) taken = leaf;
      }
    }
  }
  if (taken == 0) return 0;
  drop_readings(progress);
  for (const std::uint32_t number : next_readings_) readings_.push_back(number);
  settle(progress, next_readings_.size() == model.width() ? next_readings_[0] : model.size());
  return taken;
}

ROWTREE_COLD Mismatch Children::recover(Progress& progress, const Edge& edge, const QName& name,
                                        std::string_view parent, SchemaSet& schemas) {
  const ContentModel& model = progress.rule->model;
  const ContentModel::Reading reading = first_reading(progress);
  const std::uint32_t last = reading[0];
  const bool is_repeat = std::ranges::count(edge.leaves, last) > 0;
  // One more of what is counted is likelier one too many than the start of another round.
  const bool is_excess = is_repeat && model.particle(last).max_occurs > 1;
  const ContentModel::Detour detour = is_excess ? ContentModel::Detour() : model.find_detour(reading, edge.leaves);
  // In a group that repeats, a later round has faults of its own.
  const bool is_same_round = !detour.move || last == progress.excused_end;
  for (const std::uint32_t leaf : edge.leaves) {
    if (is_same_round && leaf >= progress.excused_from && leaf < progress.excused_end) return {.leaf = leaf};
  }
  // A wildcard far ahead takes any name, a misspelled one too.
  if (detour.move && model.particle(detour.move->leaf).element != nullptr) {
    Mismatch mismatch = missing_parts(progress, detour.missing, concat({"before ", tag(name.local)}), schemas);
    mismatch.leaf = detour.move->leaf;
    model.apply(reading, *detour.move);
    readings_.resize(progress.readings + model.width());
    settle(progress, mismatch.leaf);
    if (!detour.move->repeats) excuse(progress, last + 1, mismatch.leaf);
    return mismatch;
  }

  std::vector<const Particle*> expected;
  for (const std::uint32_t leaf : model.find_expected(reading)) expected.push_back(&model.particle(leaf));
  const std::string expectation = describe_expected(expected, model.may_end(reading) ? parent : "", schemas);
  const std::uint32_t leaf = is_repeat ? last : edge.leaves.empty() ? 0 : edge.leaves[0];
  if (leaf == 0 || (!is_repeat && model.particle(leaf).element == nullptr)) {
    if (progress.strays < std::numeric_limits<std::uint16_t>::max()) ++progress.strays;
    // After a sibling in a wrong namespace, this one's place is not yet among those expected.
    for (const std::uint32_t namesake : model.leaves_named(name.local)) expected.push_back(&model.particle(namesake));
    return {.code = "INVALID_ELEMENT", .cause = explain_unknown(name, parent, expected, expectation, schemas)};
  }
  const Particle& own = model.particle(leaf);
  const std::string previous = describe_particle(model.particle(last), schemas);
  std::string objection = concat({"may not come after ", previous});
  excuse(progress, leaf, std::max(last, leaf + 1));
  if (is_repeat || model.is_all()) {
    objection =
        own.max_occurs > 1 || !model.may_repeat(leaf)
            ? concat({"may occur only ", own.max_occurs == 1 ? "once" : counted(own.max_occurs, "time"), " here"})
            : "occurs too often here";
    excuse(progress, leaf, leaf + 1);
  } else if (model.are_alternatives(leaf, last)) {
    objection = concat({"and ", previous, " exclude each other"});
  }
  return {
      .code = "INVALID_ELEMENT", .cause = concat({tag(name.local), " ", objection, "; ", expectation}), .leaf = leaf};
}

bool Children::may_end(const Progress& progress) {
  const ContentModel& model = progress.rule->model;
  first_reading(progress);
  for (std::size_t start = progress.readings; start < readings_.size(); start += model.width()) {
    if (model.may_end({readings_.data() + start, model.width()})) return true;
  }
  return false;
}

ROWTREE_COLD Mismatch Children::find_missing(const Progress& progress, std::string_view parent, SchemaSet& schemas) {
  const ContentModel::Detour detour = progress.rule->model.find_detour(first_reading(progress), {});
  return missing_parts(progress, detour.missing, concat({"in ", tag(parent)}), schemas);
}

}  // namespace rowtree::xsd
