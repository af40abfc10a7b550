// The documents that had a fault, by id. They are either written without the invalid rows, or rejected whole.
#pragma once

#include <string>
#include <vector>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/name_table.h"
#include "to_xml/mapped/compile/mapping.h"

namespace rowtree::mapped {

class DamagedDocuments {
 public:
  struct Damage {
    std::string id;
    /// Of the first fault.
    std::string file;
    std::uint64_t line = 0;
    /// Empty for an invalid row, which has its own report.
    std::string cause;
    std::uint64_t rows = 0;
  };

  explicit DamagedDocuments(Budget& budget) : lease_(budget) {}

  void add(Damage damage);
  [[nodiscard]] bool empty() const { return damages_.empty(); }
  /// Null for a sound one.
  [[nodiscard]] const Damage* find(std::string_view id) const;
  /// For a valid row of a document that is rejected whole.
  [[nodiscard]] static Fault fault_of(const Damage& damage);
  void warn_of_each(bool rejects_whole, Diagnostics diagnostics) const;

 private:
  Lease lease_;
  NameMap numbers_;
  std::vector<Damage> damages_;
};

}  // namespace rowtree::mapped
