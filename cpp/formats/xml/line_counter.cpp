// Speed: hot
#include "formats/xml/line_counter.h"

#include <bit>
#include <cstddef>

#include "base/simd.h"

namespace rowtree::xml {
namespace {

/// For how many bytes of [from, end) `test(address)` sets the lane.
template <class Test>
std::size_t count_lanes(const char* from, const char* end, Test test) {
  constexpr std::ptrdiff_t kBlock = 4 * simd::kWidth;
  std::size_t count = 0;
  for (; end - from >= kBlock; from += kBlock) {
    const auto sums = std::bit_cast<simd::Bytes>(-test(from) - test(from + 16) - test(from + 32) - test(from + 48));
    const auto halves = std::bit_cast<std::uint64_t __attribute__((vector_size(simd::kWidth)))>(sums);
    // Multiplying adds a word's eight bytes into the top one.
    count += static_cast<std::size_t>((halves[0] + halves[1]) * 0x0101010101010101U >> 56U);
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
  const std::size_t later_breaks = count_lanes(from + 1, end, [](const char* at) {
    const simd::Bytes bytes = simd::load(at);
    return (bytes == '\r') | ((bytes == '\n') & (simd::load(at - 1) != '\r'));
  });
  line_ += later_breaks;
  if (starts_with_break && !(*from == '\n' && follows_carriage_return_)) ++line_;
  if (starts_with_break || later_breaks > 0) {
    from = end;
    while (from[-1] != '\n' && from[-1] != '\r') --from;
    column_ = 1;
  }
  column_ += count_lanes(from, end, [](const char* at) { return (simd::load(at) & 0xC0) != 0x80; });
  follows_carriage_return_ = text.back() == '\r';
}

}  // namespace rowtree::xml
