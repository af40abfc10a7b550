// Finds groups that are not what the table means: one for the rows that lack a key, or two for one id.
#pragma once

#include <vector>

#include "to_xml/mapped/compile/compiled_mapping.h"
#include "to_xml/mapped/run/instance.h"
#include "to_xml/mapped/run/row_checker.h"

namespace rowtree::mapped {

class SplitGroups {
 public:
  explicit SplitGroups(const CompiledMapping& mapping) : mapping_(&mapping), earlier_(mapping.tree) {}

  /// Of a new instance, before it joins its `siblings`. Returns the bytes that it now holds for it.
  std::size_t see(Instance& instance, const RowChecker& row, const Instance::Members& siblings, const Buffer& records,
                  Diagnostics diagnostics);

 private:
  void report_blank_key(const Instance& instance, bool can_fill, Diagnostics diagnostics) const;
  void report_split(const Instance& earlier, const Instance& later, const Contents& contents, const Buffer& records,
                    Diagnostics diagnostics);

  const CompiledMapping* mapping_;
  /// The first instance for each value of a scope's `identity`.
  NameTable firsts_;
  std::vector<const Instance*> instances_;
  Contents earlier_;
  Buffer key_;
};

}  // namespace rowtree::mapped
