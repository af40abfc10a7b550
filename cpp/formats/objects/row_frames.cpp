// Speed: hot
#include "formats/objects/row_frames.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/error.h"

namespace rowtree::objects {
namespace {

constexpr std::size_t kWordBytes = 4;
/// A byte and a word.
constexpr std::size_t kHeadBytes = 1 + kWordBytes;

std::uint32_t word_at(const char* at) {
  std::uint32_t word = 0;
  std::memcpy(&word, at, kWordBytes);
  return word;
}

[[noreturn]] void fail_broken() { fail("INTERNAL", {}, {"a stream of rows inside rowtree is broken"}); }

}  // namespace

Frame RowFrameReader::next(table::Row& row) {
  const PaddedView window = input_->window();
  const bool has_head = window.size() >= kHeadBytes + kWordBytes;
  const std::size_t size = has_head ? word_at(window.data() + 1) : 0;
  row.line = has_head ? word_at(window.data() + kHeadBytes) : 0;
  const auto refuse_size = [&] {
    fail("LIMIT_RECORD_BYTES", {.line = row.line}, {"the row is longer than ", limits_->max_record_bytes, " bytes"},
         {Remedy("maxRecordBytes", "raises the limit")});
  };
  if (!has_head || window.size() - kHeadBytes < size) {
    if (size > limits_->max_record_bytes + (std::uint64_t{limits_->max_columns} + 1) * kHeadBytes) refuse_size();
    if (!input_->at_end()) return Frame::need_input;
    if (!window.empty()) fail_broken();
    return Frame::end;
  }

  cells_.clear();
  types_.clear();
  const char* const end = window.data() + kHeadBytes + size;
  const char* at = window.data() + kHeadBytes + kWordBytes;
  while (std::cmp_greater_equal(end - at, kHeadBytes)) {
    const PaddedView cell(at + kHeadBytes, word_at(at + 1));
    if (std::cmp_greater(cell.size(), end - cell.data())) fail_broken();
    types_.push_back(static_cast<table::CellType>(*at));
    cells_.push_back(cell);
    at = cell.data() + cell.size();
  }
  const auto frame = static_cast<Frame>(window.front());
  if (at != end || frame >= Frame::need_input) fail_broken();
  row.most_bytes = size - kWordBytes - cells_.size() * kHeadBytes;
  if (row.most_bytes > limits_->max_record_bytes) refuse_size();
  if (cells_.size() > limits_->max_columns) {
    fail("LIMIT_COLUMNS", {.line = row.line}, {"the row has more than ", counted(limits_->max_columns, "cell")},
         {Remedy("maxColumns", "raises the limit")});
  }
  row.cells = cells_;
  row.types = types_;
  row.byte_offset = -1;
  input_->consume(kHeadBytes + size);
  return frame;
}

}  // namespace rowtree::objects
