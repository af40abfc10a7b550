// The `footerRows` option: holds rows back until enough others have followed them.
#pragma once

#include <cstddef>
#include <list>
#include <vector>

#include "base/buffer.h"
#include "csv/row.h"

namespace rowtree::csv {

class Footer {
 public:
  Footer(std::size_t rows, std::size_t max_buffered_bytes) : rows_(rows), max_buffered_bytes_(max_buffered_bytes) {}

  void hold(const Row& row);
  /// The oldest row if it cannot be in the footer, else null. It lasts until the next call.
  const Row* release();
  /// At the end of the file: the footer's rows, empty ones aside.
  [[nodiscard]] std::size_t filled_rows() const { return filled_rows_; }

 private:
  struct Copy {
    Buffer bytes;
    std::vector<PaddedView> cells;
    Row row;

    [[nodiscard]] std::size_t weight() const;
  };

  std::size_t rows_;
  std::size_t max_buffered_bytes_;
  std::list<Copy> held_;
  /// The row released last, whose memory the next one reuses.
  std::list<Copy> spare_;
  std::size_t filled_rows_ = 0;
  std::size_t held_bytes_ = 0;
};

}  // namespace rowtree::csv
