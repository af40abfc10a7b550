// A row is its numbers, its types, its text and then each cell's length, in seven bits a byte. A cell that lies in the
// text is found by its distance from the last such cell; any other, as one with an escaped quote is, follows its
// length. Speed: warm
#include "pipeline/held_rows.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace rowtree::table {
namespace {

constexpr std::size_t kSmallestBlock = std::size_t{1} << 12;
constexpr std::size_t kLargestBlock = std::size_t{1} << 18;
constexpr std::size_t kLongestNumber = 10;
constexpr unsigned kMore = 0x80;

void put_number(char*& to, std::uint64_t number) {
  for (; number >= kMore; number /= kMore) *to++ = static_cast<char>(number % kMore + kMore);
  *to++ = static_cast<char>(number);
}

std::uint64_t take_number(const char*& from) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*from++);
    number |= std::uint64_t{byte % kMore} << shift;
    if (byte < kMore) return number;
  }
}

std::size_t take_size(const char*& from) { return static_cast<std::size_t>(take_number(from)); }

void put_columns(char*& to, std::span<const std::uint32_t> columns) {
  put_number(to, columns.size());
  for (const std::uint32_t column : columns) put_number(to, column);
}

std::span<const std::uint32_t> take_columns(const char*& from, std::vector<std::uint32_t>& columns) {
  columns.resize(take_size(from));
  for (std::uint32_t& column : columns) column = static_cast<std::uint32_t>(take_number(from));
  return columns;
}

bool lies_in(std::string_view cell, const char* begin, const char* end) {
  return !std::less<>()(cell.data(), begin) && !std::less<>()(end, cell.data() + cell.size());
}

}  // namespace

bool HeldRows::add(const Row& row) {
  const std::size_t most = row.text.size() + row.most_bytes + row.types.size() +
                           (row.cells.size() + row.merged_across.size() + row.percentages.size() + 10) * kLongestNumber;
  if (!lease_.resize(bytes_ + std::max(row.text.size(), row.most_bytes) + starts_.capacity() * sizeof(char*)))
    return false;
  if (most > room_) {
    room_ = std::max(most, std::clamp(bytes_, kSmallestBlock, kLargestBlock));
    blocks_.emplace_back().reserve(room_);
  }
  Buffer& block = blocks_.back();
  char* const start = block.data() + block.size();
  char* to = start;
  for (const std::uint64_t number : std::initializer_list<std::uint64_t>{
           row.line, static_cast<std::uint64_t>(row.byte_offset + 1), row.malformed_cell, row.most_bytes,
           row.cells.size(), row.types.size(), row.text.size(), std::to_underlying(row.total_sign)}) {
    put_number(to, number);
  }
  put_columns(to, row.merged_across);
  put_columns(to, row.percentages);
  for (const CellType type : row.types) *to++ = static_cast<char>(type);
  to = copy_padded(to, row.text);
  const char* last_end = row.text.data();
  for (const PaddedView cell : row.cells) {
    put_number(to, cell.size());
    if (cell.empty()) continue;
    if (lies_in(cell, last_end, row.text.data() + row.text.size())) {
      put_number(to, static_cast<std::uint64_t>(cell.data() - last_end) + 1);
      last_end = cell.data() + cell.size();
    } else {
      put_number(to, 0);
      to = copy_padded(to, cell);
    }
  }
  block.commit(to);
  room_ -= static_cast<std::size_t>(to - start);
  bytes_ += static_cast<std::size_t>(to - start);
  starts_.push_back(start);
  return true;
}

void HeldRows::drop_first(std::size_t count) {
  ROWTREE_ASSERT(count <= starts_.size());
  starts_.erase(starts_.begin(), starts_.begin() + static_cast<std::ptrdiff_t>(count));
  auto kept = blocks_.begin();
  for (; kept != blocks_.end() &&
         (starts_.empty() || !lies_in({starts_.front(), 1}, kept->data(), kept->data() + kept->size()));
       ++kept) {
    bytes_ -= kept->size();
  }
  blocks_.erase(blocks_.begin(), kept);
  if (!blocks_.empty()) return;
  room_ = 0;
  lease_.release();
}

const Row& HeldRows::at(std::size_t number) {
  ROWTREE_ASSERT(number < starts_.size());
  const char* from = starts_[number];
  row_.line = take_number(from);
  row_.byte_offset = static_cast<std::int64_t>(take_number(from)) - 1;
  row_.malformed_cell = take_size(from);
  row_.most_bytes = take_size(from);
  cells_.resize(take_size(from));
  types_.resize(take_size(from));
  const std::size_t text_size = take_size(from);
  row_.total_sign = static_cast<TotalSign>(take_number(from));
  row_.merged_across = take_columns(from, merged_across_);
  row_.percentages = take_columns(from, percentages_);
  for (CellType& type : types_) type = static_cast<CellType>(*from++);
  row_.text = PaddedView(from, text_size);
  const char* last_end = from;
  from += text_size;
  for (PaddedView& cell : cells_) {
    const std::size_t size = take_size(from);
    const std::size_t distance = size == 0 ? 0 : take_size(from);
    const char*& source = distance == 0 ? from : (last_end += distance - 1);
    cell = PaddedView(source, size);
    source += size;
  }
  row_.cells = cells_;
  row_.types = types_;
  return row_;
}

}  // namespace rowtree::table
