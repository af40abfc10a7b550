// Sums, counts, indexes and the formulas that read them, as values that their items accept.
#pragma once

#include <vector>

#include "to_xml/mapped/compile/compiled_mapping.h"
#include "to_xml/mapped/run/contents.h"
#include "to_xml/mapped/run/instance.h"

namespace rowtree::mapped {

class ComputedValues {
 public:
  ComputedValues(const CompiledMapping& mapping, ItemReader& items)
      : mapping_(&mapping), items_(&items), readings_(mapping.tree.slots.size()) {}

  /// Each puts the slot's value into `contents`, or returns false with a `fault`.
  bool take_number(const Slot& slot, const Decimal& number, Contents& contents);
  /// Of a total that an instance keeps, or of a formula. `around` is the slot's instance, or the one around its row;
  /// only a late slot needs it. A blank result takes away the optional elements that are there for it alone.
  bool compute(const Slot& slot, Contents& contents, const Instance* around);
  /// What the slot's value adds to a total.
  bool read_addend(const Slot& slot, PaddedView value, const table::Spelling& spelling, Decimal& addend);

  [[nodiscard]] const Fault& fault() const { return fault_; }
  /// For a fault that no one row has.
  [[noreturn]] void fail(std::uint64_t line) const;

 private:
  bool take(const Slot& slot, PaddedView text, const table::Spelling& spelling, Contents& contents);
  bool take_blank(const Slot& slot, Contents& contents);
  [[nodiscard]] bool has_other_reason(const Element& element, const Slot& blank, const Contents& contents) const;
  bool refuse(const Slot& slot, const Fault& fault);

  const CompiledMapping* mapping_;
  ItemReader* items_;
  std::vector<Reading> readings_;
  Buffer text_;
  Fault fault_;
};

}  // namespace rowtree::mapped
