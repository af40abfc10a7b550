// Warns where an element without keys is written twice for what looks like one thing, as when a customer's name is
// missing from one row of an order.
#pragma once

#include <vector>

#include "to_xml/mapped/compile/compiled_mapping.h"
#include "to_xml/mapped/run/contents.h"
#include "to_xml/mapped/run/instance.h"

namespace rowtree::mapped {

class SplitGroups {
 public:
  explicit SplitGroups(const CompiledMapping& mapping) : mapping_(&mapping), earlier_(mapping.tree) {}

  /// Of a new instance with implied keys, before it joins its `siblings`. Returns the bytes that it now holds for it.
  std::size_t see(const Instance& instance, const Contents& contents, const Instance::Members& siblings,
                  const Buffer& records, Diagnostics diagnostics);

 private:
  /// `column "Name" is "a" on line 2 but blank on line 3`
  std::string difference(const Instance& earlier, const Instance& later, const Contents& contents,
                         const Buffer& records);

  const CompiledMapping* mapping_;
  /// The first instance for each value of the first own column.
  NameTable firsts_;
  std::vector<const Instance*> instances_;
  Contents earlier_;
  Buffer key_;
};

}  // namespace rowtree::mapped
