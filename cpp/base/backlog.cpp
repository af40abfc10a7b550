#include "base/backlog.h"

#include "base/utf8.h"

namespace rowtree {

bool Backlog::write_slices() {
  constexpr std::size_t kSliceBytes = std::size_t{1} << 17;
  if (written_.empty()) {
    written_.append(out_->view());
    out_->truncate(parts_.front().offset);
  }
  while (next_ < parts_.size()) {
    if (out_->size() >= kOutputChunkBytes) return false;
    Part& part = parts_[next_];
    const std::size_t size = utf8::prefix(part.text, kSliceBytes).size();
    part.escape(part.text.slice(0, size));
    part.text.remove_prefix(size);
    if (!part.text.empty()) continue;
    const std::size_t end = ++next_ < parts_.size() ? parts_[next_].offset : written_.size();
    out_->append(written_.view().slice(part.offset, end - part.offset));
  }
  parts_.clear();
  next_ = 0;
  written_.clear();
  return true;
}

}  // namespace rowtree
