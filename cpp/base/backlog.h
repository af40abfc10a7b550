// Long values whose escaping waits, so that a row of any size is written a chunk at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "base/buffer.h"
#include "base/report.h"

namespace rowtree {

/// For `RowSink::catch_up`. The values must stay in place until that has given true.
class Backlog {
 public:
  explicit Backlog(Buffer& out) : out_(&out) {}

  /// Calls `escape(PaddedView)` to append `text`: at once if there is room, else later and for one slice at a time.
  template <class Escape>
  void write(PaddedView text, Escape escape) {
    constexpr std::size_t kShortBytes = 256;
    if (text.size() <= kShortBytes || out_->size() + text.size() <= 2 * kOutputChunkBytes) return escape(text);
    parts_.push_back({out_->size(), text, escape});
  }

  bool catch_up() { return parts_.empty() || write_slices(); }

 private:
  struct Part {
    /// Where it belongs in the output as that was written.
    std::size_t offset;
    PaddedView text;
    std::function<void(PaddedView)> escape;
  };

  bool write_slices();

  Buffer* out_;
  std::vector<Part> parts_;
  std::size_t next_ = 0;
  /// The output as it was written, of which all from the first part on has been taken back.
  Buffer written_;
};

}  // namespace rowtree
