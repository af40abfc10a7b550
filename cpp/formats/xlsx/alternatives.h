// `mc:AlternateContent` (ECMA-376 part 3) may wrap any element. Its branches say the same thing for different programs,
// so the first stands in the wrapper's place, and the others are passed over.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "formats/xml/reader.h"

namespace rowtree::xlsx {

class Alternatives {
 public:
  /// Each is told of every such event, and says whether the reader is to ignore it.
  ROWTREE_INLINE bool hides_start(const xml::Reader& xml) {
    return skipped_depth_ != 0 || (xml.name().local().size() >= sizeof "Choice" - 1 && opens_wrapper(xml));
  }
  ROWTREE_INLINE bool hides_end(const xml::Reader& xml) { return !wrappers_.empty() && closes_wrapper(xml); }
  [[nodiscard]] bool is_skipping() const { return skipped_depth_ != 0; }
  /// The reader's depth without the wrappers.
  [[nodiscard]] std::size_t depth(const xml::Reader& xml) const { return xml.depth() - wrappers_.size(); }

 private:
  struct Wrapper {
    std::size_t depth = 0;
    bool has_branch = false;
  };

  bool opens_wrapper(const xml::Reader& xml);
  bool closes_wrapper(const xml::Reader& xml);

  std::vector<Wrapper> wrappers_;
  /// That of the branch being passed over.
  std::size_t skipped_depth_ = 0;
};

}  // namespace rowtree::xlsx
