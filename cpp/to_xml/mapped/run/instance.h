#pragma once

#include <memory>

#include "base/decimal.h"
#include "to_xml/mapped/compile/grouping.h"

namespace rowtree::mapped {

/// One group: an instance of a scope that has none per row.
struct Instance {
  /// The instances of one of its child scopes.
  struct Members {
    std::uint64_t count = 0;
    /// In the order first seen. None for a scope with an instance per row.
    Instance* first = nullptr;
    Instance* last = nullptr;
    /// For a scope that is a `queue`: how many rows will pass through it, and those that wait, each as its scope's id,
    /// its line and a record.
    std::uint64_t rows = 0;
    Buffer waiting;
  };

  /// What it keeps for a slot of its own scope, or what the instance around it does.
  [[nodiscard]] DecimalSum& total(const Tally& tally) const {
    return tally.keeper == scope ? totals[tally.place] : parent->total(tally);
  }

  const Scope* scope = nullptr;
  Instance* parent = nullptr;
  Instance* next = nullptr;
  /// In the order of creation.
  std::uint32_t number = 0;
  /// Where its `Contents` lies among the records.
  std::uint32_t record = 0;
  /// Of a document: it is not written.
  bool is_rejected = false;
  /// Its rows have only blanks where others have a key.
  bool lacks_key = false;
  /// Of its first row.
  std::uint64_t line = 0;
  /// By `Tally::place` and by `Scope::place`. There may be millions of instances, so no sizes are kept.
  std::unique_ptr<DecimalSum[]> totals;
  std::unique_ptr<Members[]> members;
};

}  // namespace rowtree::mapped
