// Typed values, which are canonical, as the reader of a CSV file spells them.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "pipeline/row_sink.h"
#include "values/spelling.h"

namespace rowtree::csv {

class Speller {
 public:
  explicit Speller(table::Spelling spelling);

  [[nodiscard]] bool changes_values() const { return spelling_.decimal_mark == ',' || !spelling_.date_format.empty(); }
  /// The views last until the next call.
  std::span<const PaddedView> spell(const table::Record& record, const table::Field* fields);

 private:
  void append_moment(PaddedView value);

  table::Spelling spelling_;
  bool has_half_days_;
  bool has_hours_;
  Buffer text_;
  std::vector<PaddedView> cells_;
  /// For each value that was spelt, its field and its end in `text_`.
  std::vector<std::pair<std::size_t, std::size_t>> ends_;
};

}  // namespace rowtree::csv
