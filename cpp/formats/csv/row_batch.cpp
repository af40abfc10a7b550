// Speed: hot
#include "formats/csv/row_batch.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hints.h"

namespace rowtree::csv {
namespace {

constexpr std::ptrdiff_t kBlock = 64;
/// With its cells, a batch stays in the processor's first cache.
constexpr std::ptrdiff_t kEnoughBytes = 4096;
constexpr std::size_t kMostBytes = std::size_t{1} << 16;

/// Set where an odd number of bits is set at or below.
std::uint64_t parity(std::uint64_t bits) {
  for (const unsigned shift : {1, 2, 4, 8, 16, 32}) bits ^= bits << shift;
  return bits;
}

/// The bits below the lowest one that is set.
std::uint64_t before_first(std::uint64_t bits) { return (bits - 1) & ~bits; }

/// So that a CRLF counts once.
std::uint64_t without_crlf_starts(const char* block, std::uint64_t breaks) {
  constexpr std::uint64_t kLast = std::uint64_t{1} << (kBlock - 1);
  for (std::uint64_t pairs = breaks & (breaks >> 1 | kLast); pairs != 0; pairs &= pairs - 1) {
    const int at = std::countr_zero(pairs);
    if (block[at] == '\r' && block[at + 1] == '\n') breaks ^= std::uint64_t{1} << at;
  }
  return breaks;
}

/// Moves bits one byte on, from block to block.
struct Following {
  std::uint64_t carry = 0;
  std::uint64_t operator()(std::uint64_t bits) { return bits << 1 | std::exchange(carry, bits >> (kBlock - 1)); }
};

}  // namespace

bool RowBatch::can_read(const Dialect& dialect) {
  return dialect.delimiter.size() == 1 && dialect.quote.size() <= 1 && dialect.comment.empty() && !dialect.trim &&
         (dialect.quote.empty() || dialect.escape == dialect.quote);
}

RowBatch::RowBatch(const Dialect& dialect)
    : delimiter_(simd::splat(static_cast<std::uint8_t>(dialect.delimiter[0]))),
      quote_(simd::splat(static_cast<std::uint8_t>(dialect.quote[0]))),
      quote_mask_(dialect.quote.empty() ? 0 : ~Bits{}) {}

std::span<const RowBatch::Line> RowBatch::cut(PaddedView text) {
  text = text.slice(0, std::min(text.size(), kMostBytes));
  if (blocks_.size() <= text.size() / kBlock) blocks_.resize(text.size() / kBlock + 1);
  const std::span<const Block> blocks = find_structure(text);
  // Room for the worst case, so that neither loop holds a call: V8 would keep their state in memory for it.
  if (cells_.size() < blocks.size() * kBlock + 2) cells_.resize(blocks.size() * kBlock + 2);
  const std::size_t most_lines = std::min<std::size_t>(text.size(), kEnoughBytes) + 2 * kBlock;
  if (lines_.size() < most_lines) lines_.resize(most_lines);
  return list_cells(text.data(), blocks);
}

ROWTREE_APART std::span<const RowBatch::Block> RowBatch::find_structure(PaddedView text) {
  const auto is_delimiter = [delimiter = delimiter_](simd::Bytes bytes) { return bytes == delimiter; };
  const auto is_quote = [quote = quote_](simd::Bytes bytes) { return bytes == quote; };
  const auto is_break = [carriage_return = simd::pinned('\r'), line_feed = simd::pinned('\n')](simd::Bytes bytes) {
    return (bytes == carriage_return) | (bytes == line_feed);
  };
  const Bits quote_mask = quote_mask_;
  Following after_closing;
  Following after_separator{.carry = 1};
  Bits was_quoted = 0;
  Block* block = blocks_.data();
  const char* const enough = text.data() + std::min<std::size_t>(text.size(), kEnoughBytes);
  // A byte must follow each block, to tell CR from CRLF.
  const char* const stop = text.data() + text.size() - std::min<std::size_t>(text.size(), kBlock);
  for (const char* start = text.data(); start < stop; start += kBlock) {
    const Bits quotes = simd::bitmask64(start, is_quote) & quote_mask;
    const Bits breaks = simd::bitmask64(start, is_break);
    // From an opening quote up to the closing one. A doubled quote closes and opens again.
    const Bits quoted = parity(quotes) ^ was_quoted;
    was_quoted = 0 - (quoted >> (kBlock - 1));
    const Bits separators = (simd::bitmask64(start, is_delimiter) | breaks) & ~quoted;
    const Bits opening = quotes & quoted;
    const Bits past_closing = after_closing(quotes ^ opening);
    const Bits irregular =
        (opening & ~(past_closing | after_separator(separators))) | (past_closing & ~(separators | opening));

    const Bits line_ends = separators & breaks;
    *block = {start, separators, line_ends, past_closing, breaks & quoted};
    if (irregular != 0) [[unlikely]] {
      (block++)->line_ends &= before_first(irregular);
      break;
    }
    block += (separators | past_closing | breaks) != 0 ? 1 : 0;
    if (start >= enough && line_ends != 0) break;
  }
  return {blocks_.data(), block};
}

ROWTREE_APART std::span<const RowBatch::Line> RowBatch::list_cells(const char* text, std::span<const Block> blocks) {
  PaddedView* const cells = cells_.data();
  Line* line = lines_.data();
  std::uint32_t count = 0;
  const char* cell_start = text;
  bool has_doubled_quotes = false;
  std::uint32_t earlier_breaks = 0;
  for (const Block& block : blocks) {
    const char* const start = block.start;
    const Bits cell_ends = block.cell_ends;
    const auto cell_at = [&, first = count](Bits bits) {
      return first + std::popcount(cell_ends & before_first(bits));
    };
    for (Bits rest = cell_ends; rest != 0; rest &= rest - 1) {
      const char* const end = start + std::countr_zero(rest);
      cells[count++] = PaddedView(cell_start, end);
      cell_start = end + 1;
    }
    for (Bits rest = cell_ends & block.past_closing; rest != 0; rest &= rest - 1) {
      PaddedView& cell = cells[cell_at(rest)];
      cell = cell.slice(1, cell.size() - 2);
    }
    Bits doubled = block.past_closing & ~cell_ends;
    Bits inner_breaks = without_crlf_starts(start, block.inner_breaks);
    for (Bits rest = block.line_ends; rest != 0; rest &= rest - 1) {
      const Bits before = before_first(rest);
      *line++ = {.end = start + std::countr_zero(rest),
                 .cells_end = cell_at(rest) + 1,
                 .inner_breaks = std::exchange(earlier_breaks, 0) + std::popcount(inner_breaks & before),
                 .has_doubled_quotes = std::exchange(has_doubled_quotes, false) || (doubled & before) != 0};
      doubled &= ~before;
      inner_breaks &= ~before;
    }
    has_doubled_quotes |= doubled != 0;
    earlier_breaks += std::popcount(inner_breaks);
  }
  return {lines_.data(), line};
}

}  // namespace rowtree::csv
