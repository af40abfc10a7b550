// Speed: hot
#include "formats/xml/line_counter.h"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "base/simd.h"

namespace rowtree::xml {
namespace {

std::size_t sum_of(simd::Bytes bytes) {
  constexpr std::uint64_t kEvenBytes = 0x00FF'00FF'00FF'00FF;
  const auto pairs = [](std::uint64_t word) { return (word & kEvenBytes) + (word >> 8U & kEvenBytes); };
  const auto halves = std::bit_cast<std::uint64_t __attribute__((vector_size(simd::kWidth)))>(bytes);
  // Multiplying adds a word's four pairs into the top one.
  return static_cast<std::size_t>((pairs(halves[0]) + pairs(halves[1])) * 0x0001'0001'0001'0001U >> 48U);
}

/// For how many bytes of [from, end) `test(address)` sets the lane.
template <class Test>
std::size_t count_lanes(const char* from, const char* end, Test test) {
  constexpr std::ptrdiff_t kBlock = 4 * simd::kWidth;
  // A block adds at most 4 to a lane, which holds 255.
  constexpr std::ptrdiff_t kMostBlocks = 63;
  std::size_t count = 0;
  while (end - from >= kBlock) {
    simd::Bytes sums{};
    const char* const stop = from + std::min((end - from) / kBlock, kMostBlocks) * kBlock;
    for (; from < stop; from += kBlock)
      sums -= std::bit_cast<simd::Bytes>(test(from) + test(from + 16) + test(from + 32) + test(from + 48));
    count += sum_of(sums);
  }
  for (; from < end; from += simd::kWidth) {
    const std::uint32_t wanted = end - from >= 16 ? 0xFFFFU : (1U << (end - from)) - 1;
    count += static_cast<std::size_t>(std::popcount(simd::bitmask(test(from)) & wanted));
  }
  return count;
}

}  // namespace

void LineCounter::advance(PaddedView text) {
  if (text.empty()) return;
  const char* from = text.data();
  const char* const end = from + text.size();
  const bool starts_with_break = *from == '\r' || *from == '\n';
  const simd::Bytes returns = simd::pinned('\r');
  const simd::Bytes feeds = simd::pinned('\n');
  const std::size_t later_breaks = count_lanes(from + 1, end, [=](const char* at) {
    const simd::Bytes bytes = simd::load(at);
    return (bytes == returns) | ((bytes == feeds) & ~(simd::load(at - 1) == returns));
  });
  line_ += later_breaks;
  if (starts_with_break && !(*from == '\n' && follows_carriage_return_)) ++line_;
  if (starts_with_break || later_breaks > 0) {
    from = end;
    while (from[-1] != '\n' && from[-1] != '\r') --from;
    column_ = 1;
  }
  // As signed bytes, those that continue a character are the lowest.
  const auto last_continuation = std::bit_cast<simd::Lanes>(simd::pinned(0xBF));
  column_ += count_lanes(
      from, end, [=](const char* at) { return std::bit_cast<simd::Lanes>(simd::load(at)) > last_continuation; });
  follows_carriage_return_ = text.back() == '\r';
}

}  // namespace rowtree::xml
