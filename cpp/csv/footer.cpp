#include "csv/footer.h"

namespace rowtree::csv {

std::size_t Footer::Copy::weight() const {
  return sizeof(Copy) + kPadding + bytes.size() + cells.size() * sizeof(PaddedView);
}

void Footer::hold(const Row& row) {
  if (spare_.empty()) spare_.emplace_back();
  held_.splice(held_.end(), spare_);
  Copy& copy = held_.back();
  copy.bytes.clear();
  copy.cells.clear();
  // The cells together are no longer than the row's text, so nothing moves after this.
  copy.bytes.reserve(2 * row.text.size());
  const auto keep = [&](PaddedView text) {
    copy.bytes.append(text);
    return copy.bytes.view().slice(copy.bytes.size() - text.size(), text.size());
  };
  copy.row = row;
  copy.row.text = keep(row.text);
  for (const PaddedView cell : row.cells) copy.cells.push_back(keep(cell));
  copy.row.cells = copy.cells;

  if (!row.is_empty()) ++filled_rows_;
  held_bytes_ += copy.weight();
  if (held_bytes_ > max_buffered_bytes_) {
    fail("LIMIT_BUFFERED_BYTES", row.position(),
         {"the rows that `footerRows` holds back take more than `maxBufferedBytes` (", max_buffered_bytes_, ")"});
  }
}

const Row* Footer::release() {
  if (held_.empty()) return nullptr;
  const Row& oldest = held_.front().row;
  if (!oldest.is_empty()) {
    if (filled_rows_ <= rows_) return nullptr;
    --filled_rows_;
  }
  held_bytes_ -= held_.front().weight();
  spare_.clear();
  spare_.splice(spare_.end(), held_, held_.begin());
  return &oldest;
}

}  // namespace rowtree::csv
