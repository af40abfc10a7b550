// Follows the children of each open element through its content model, and finds its feet again after a fault, so that
// one mistake gives one message.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "xsd/validate/content_model.h"
#include "xsd/validate/grammar.h"

namespace rowtree::xsd {

/// How far the children of one element have come.
struct Progress {
  TypeRule* rule = nullptr;
  std::uint32_t state = 0;
  /// If not set, `Children::may_end` decides.
  bool may_end = false;
  /// Unknown elements since the last known one. Each may be a missing one, misspelled.
  std::uint16_t strays = 0;
  /// Where its own numbers begin in the two stacks.
  std::uint32_t readings = 0;
  std::uint32_t tallies = 0;
  /// The leaves that a fault has named or passed over. They may still turn up, and that is no news.
  std::uint32_t excused_from = 0;
  std::uint32_t excused_end = 0;
};

/// What is wrong among the children. It has no code if it only follows from an earlier fault.
struct Mismatch {
  const char* code = nullptr;
  std::string cause;
  /// Set if elements are missing: the name of the one, or empty for several.
  std::optional<std::string_view> missing;
  /// The leaf by which to check the child all the same; 0 for none.
  std::uint32_t leaf = 0;
};

/// Each call is about the innermost open element.
class Children {
 public:
  [[nodiscard]] ROWTREE_INLINE Progress open(TypeRule& rule) const {
    return {.rule = &rule,
            .state = rule.first_state + ContentModel::kStart,
            .may_end = rule.may_be_empty,
            .readings = static_cast<std::uint32_t>(readings_.size()),
            .tallies = tallies_used_};
  }
  ROWTREE_INLINE void close(const Progress& progress) {
    if (readings_.size() != progress.readings) [[unlikely]]
      drop_readings(progress);
    tallies_used_ = progress.tallies;
  }

  /// The child's position among the siblings of its name, from 1.
  ROWTREE_INLINE std::uint32_t count(const Progress& progress, std::uint32_t tally) {
    if (progress.tallies + tally >= tallies_used_) add_tallies(progress.tallies + tally + 1);
    return ++tallies_[progress.tallies + tally];
  }

  /// For an edge that is not plain. The leaf that takes the child, or 0.
  std::uint32_t advance(Progress& progress, const Edge& edge);
  /// After `advance` has refused the child `name` of `parent`.
  Mismatch recover(Progress& progress, const Edge& edge, const QName& name, std::string_view parent,
                   SchemaSet& schemas);
  /// At the element's end.
  bool may_end(const Progress& progress);
  Mismatch find_missing(const Progress& progress, std::string_view parent, SchemaSet& schemas);

 private:
  /// Readings are stored only once an edge needs them.
  ContentModel::Reading first_reading(const Progress& progress);
  void drop_readings(const Progress& progress);
  void add_tallies(std::uint32_t used);
  std::uint32_t advance_all_readings(Progress& progress, const Edge& edge);

  ContentModel::Numbers readings_;
  ContentModel::Numbers tallies_;
  std::uint32_t tallies_used_ = 0;
  ContentModel::Numbers next_readings_;
  ContentModel::Numbers reading_;
  std::vector<ContentModel::Move> moves_;
};

}  // namespace rowtree::xsd
