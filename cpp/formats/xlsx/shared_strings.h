// The texts that cells refer to by number. They are all that reading a sheet must hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "formats/xml/reader.h"

namespace rowtree::xlsx {

class SharedStrings {
 public:
  explicit SharedStrings(Budget& budget) : lease_(budget) { text_.reserve(0); }

  /// False when it needs more input.
  bool read(xml::Reader& xml);

  [[nodiscard]] std::size_t size() const { return bounds_.size() - 1; }
  PaddedView operator[](std::size_t index) const {
    return text_.view().slice(bounds_[index], bounds_[index + 1] - bounds_[index]);
  }

 private:
  void make_room(std::size_t more_bytes);

  Buffer text_;
  std::vector<std::uint32_t> bounds_{0};
  /// Where the `<t>` being read began in `text_`.
  std::optional<std::size_t> run_start_;
  bool is_in_string_ = false;
  Lease lease_;
};

}  // namespace rowtree::xlsx
