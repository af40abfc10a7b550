// Speed: warm
#include "formats/xls/records.h"

#include <algorithm>
#include <utility>

#include "base/utf8.h"
#include "formats/sheet/book.h"

namespace rowtree::xls {
namespace {

constexpr std::size_t kHeaderBytes = 4;

std::uint16_t word_at(std::string_view stream, std::size_t at) {
  return static_cast<std::uint16_t>(static_cast<unsigned char>(stream[at]) | static_cast<unsigned char>(stream[at + 1])
                                                                                 << 8U);
}

}  // namespace

Record::Record(std::string_view stream, std::size_t offset) : stream_(stream), offset_(offset) {
  if (offset > stream.size() || stream.size() - offset < kHeaderBytes ||
      stream.size() - offset - kHeaderBytes < word_at(stream, offset + 2))
    sheet::fail_damaged({"it is cut short"});
  type_ = Type{word_at(stream, offset)};
  at_ = offset + kHeaderBytes;
  end_ = at_ + word_at(stream, offset + 2);
}

bool Record::is_continued() const {
  return stream_.size() - end_ >= kHeaderBytes && Type{word_at(stream_, end_)} == Type::continuation;
}

void Record::continue_part() {
  if (!is_continued()) sheet::fail_damaged({"the record at byte ", offset_, " of its stream is too short"});
  const Record next = following();
  at_ = next.at_;
  end_ = next.end_;
}

std::uint8_t Record::byte() {
  while (at_ == end_) continue_part();
  return static_cast<std::uint8_t>(stream_[at_++]);
}

std::uint16_t Record::word() {
  const std::uint8_t low = byte();
  return static_cast<std::uint16_t>(low | byte() << 8U);
}

std::uint32_t Record::double_word() {
  const std::uint16_t low = word();
  return low | std::uint32_t{word()} << 16U;
}

std::uint64_t Record::quad_word() {
  const std::uint32_t low = double_word();
  return low | std::uint64_t{double_word()} << 32U;
}

void Record::skip(std::size_t count) {
  for (; count > bytes_left(); continue_part()) count -= bytes_left();
  at_ += count;
}

void Record::append_text(std::size_t length, Buffer& out) {
  constexpr unsigned kIsWide = 1;
  constexpr unsigned kHasPhonetics = 4;
  constexpr unsigned kHasRuns = 8;
  constexpr char32_t kReplacement = 0xFFFD;
  if (length == 0 && bytes_left() == 0 && !is_continued()) return;
  unsigned flags = byte();
  const std::size_t runs = (flags & kHasRuns) != 0 ? word() : 0;
  const std::size_t phonetic_bytes = (flags & kHasPhonetics) != 0 ? double_word() : 0;
  char32_t high_half = 0;
  for (; length > 0; --length) {
    // Each part says anew whether its characters have one byte or two.
    while (at_ == end_) flags = byte();
    const char32_t unit = (flags & kIsWide) != 0 ? word() : byte();
    const bool is_low_half = unit >= 0xDC00 && unit <= 0xDFFF;
    const char32_t before = std::exchange(high_half, unit >= 0xD800 && unit < 0xDC00 ? unit : 0);
    if ((before != 0) != is_low_half) utf8::append(out, kReplacement);
    if (before != 0 && is_low_half) utf8::append(out, 0x10000 + ((before - 0xD800) << 10U) + (unit - 0xDC00));
    if (high_half == 0 && !is_low_half) utf8::append(out, unit);
  }
  if (high_half != 0) utf8::append(out, kReplacement);
  skip(4 * runs);
  skip(phonetic_bytes);
}

sheet::Range read_area(Record& record) {
  // The upper bits of a column say whether the reference is relative.
  constexpr unsigned kColumnBits = 0x3FFF;
  return {record.word() + 1U, record.word() + 1U, record.word() & kColumnBits, record.word() & kColumnBits};
}

}  // namespace rowtree::xls
