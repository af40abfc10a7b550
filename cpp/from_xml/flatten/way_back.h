// The mapping with which a document is generated again from its related tables, and what it cannot bring back.
#pragma once

#include <cstdint>
#include <vector>

#include "from_xml/flatten/related_tables.h"

namespace rowtree::flatten {

/// While the outline is read, it notes which sibling follows which, and which elements hold any value.
class WayBack final : public Outline::Watcher {
 public:
  /// `is_guarded`: the tables are CSV with guarded formulas, which the way back takes off.
  WayBack(const Outline& outline, const Limits& limits, bool is_guarded)
      : outline_(&outline), most_bytes_(limits.max_record_bytes), is_guarded_(is_guarded) {}

  void start(Id element) override;
  void attribute(Id attribute, PaddedView value) override;
  void text(PaddedView text, bool is_blank) override;
  void end(Id element) override;

  /// Null for several documents, which one mapping cannot give.
  [[nodiscard]] Value mapping(const RelatedTables& tables, Diagnostics diagnostics) const;

 private:
  struct Notes {
    std::uint64_t filled_count = 0;
    /// The sibling that came before its latest element.
    Id previous = kNone;
    /// The siblings that have come directly after it.
    std::vector<Id> followers;
    bool looks_guarded = false;
  };
  struct Open {
    Id last_child = kNone;
    bool is_filled = false;
  };

  void check_for_guard(Id path, PaddedView value);
  void add_follower(Id previous, Id element);
  [[nodiscard]] std::vector<Id> document_order(Diagnostics diagnostics) const;

  const Outline* outline_;
  std::uint64_t most_bytes_;
  bool is_guarded_;
  /// Of the open element, while it has no child. Text may come in several pieces.
  Buffer text_;
  std::vector<Notes> notes_;
  NameTable pairs_;
  std::vector<Open> open_{{}};
};

}  // namespace rowtree::flatten
