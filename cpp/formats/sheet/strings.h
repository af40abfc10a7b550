// The texts that cells refer to by number. They are all that reading a sheet must hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"

namespace rowtree::sheet {

class Strings {
 public:
  explicit Strings(Budget& budget) : lease_(budget) { text_.reserve(0); }

  /// To the string that `end_string` will end.
  void append(PaddedView text) {
    make_room(text.size());
    text_.append(text);
  }
  /// All strings so far. What was appended last may be shortened.
  Buffer& text() { return text_; }
  void end_string() {
    make_room(sizeof bounds_.front());
    bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
  }

  [[nodiscard]] std::size_t size() const { return bounds_.size() - 1; }
  PaddedView operator[](std::size_t index) const {
    return text_.view().slice(bounds_[index], bounds_[index + 1] - bounds_[index]);
  }

 private:
  void make_room(std::size_t more_bytes) {
    if (!lease_.resize(lease_.bytes() + more_bytes)) lease_.refuse({}, {"the workbook's shared strings"});
  }

  Buffer text_;
  std::vector<std::uint32_t> bounds_{0};
  Lease lease_;
};

}  // namespace rowtree::sheet
