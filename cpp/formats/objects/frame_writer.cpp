// Speed: hot
#include "formats/objects/frame_writer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "base/error.h"
#include "base/hints.h"
#include "base/simd.h"
#include "base/utf8.h"
#include "stages/describe.h"

namespace rowtree::objects {
namespace {

template <class Number>
void put_binary(char*& to, Number number) {
  static_assert(std::endian::native == std::endian::little);
  std::memcpy(to, &number, sizeof number);
  to += sizeof number;
}

/// Writes sixteen bytes as sixteen units.
void widen(char* to, simd::Bytes bytes) {
  constexpr simd::Bytes kZero{};
  simd::store(to, __builtin_shufflevector(bytes, kZero, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  simd::store(to + simd::kWidth,
              __builtin_shufflevector(bytes, kZero, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
}

void put_utf16(char*& to, char32_t character) {
  constexpr char32_t kFirstPair = 0x10000;
  if (character >= kFirstPair) {
    put_binary(to, static_cast<char16_t>(0xD800 + ((character - kFirstPair) >> 10U)));
    character = 0xDC00 + (character & 0x3FFU);
  }
  put_binary(to, static_cast<char16_t>(character));
}

void pad_to_word(Buffer& out) {
  while (out.size() % sizeof(std::uint32_t) != 0) out.push(0);
}

}  // namespace

std::uint32_t FrameParts::add_wide(PaddedView text) {
  char* const start = wide_.reserve(2 * text.size());
  char* to = start;
  const char* const end = text.data() + text.size();
  for (const char* from = text.data(); from < end;) {
    const simd::Bytes bytes = simd::load(from);
    widen(to, bytes);
    const std::ptrdiff_t ascii =
        std::min<std::ptrdiff_t>(std::countr_zero(simd::high_bits(bytes) | 1U << simd::kWidth), end - from);
    from += ascii;
    to += 2 * ascii;
    while (from < end && static_cast<signed char>(*from) < 0) put_utf16(to, utf8::decode(from));
  }
  wide_.commit(to);
  return word(Tag::wide, static_cast<std::size_t>(to - start) / 2);
}

ROWTREE_INLINE std::uint32_t FrameParts::add_text(char*& ascii, PaddedView text) {
  for (std::size_t at = 0;; at += simd::kWidth) {
    const simd::Bytes bytes = simd::load(text.data() + at);
    simd::store(ascii + at, bytes);
    const auto plain = static_cast<std::size_t>(std::countr_zero(simd::high_bits(bytes) | 1U << simd::kWidth));
    if (at + plain >= text.size()) break;
    if (plain < simd::kWidth) [[unlikely]]
      return add_wide(text);
  }
  ascii += text.size();
  return word(Tag::ascii, text.size());
}

ROWTREE_INLINE void FrameParts::add_number(char*& words, char*& ascii, PaddedView number) {
  constexpr std::size_t kMostDigitsInWord = 9;
  constexpr std::int32_t kLargestInTag = (1 << (32 - kTagBits)) - 1;
  const bool is_negative = number.front() == '-';
  const std::size_t first = is_negative ? 1 : 0;
  std::int32_t digits = 0;
  std::size_t decimals = 0;
  for (std::size_t at = first; at < number.size() && number.size() - first <= kMostDigitsInWord; ++at) {
    if (number[at] == '.') {
      decimals = number.size() - at - 1;
    } else {
      digits = digits * 10 + (number[at] - '0');
    }
  }
  if (digits == 0 && number.size() > 1) {
    // Too long, or a zero that may have a sign.
    ascii = copy_padded(ascii, number);
    put_binary(words, word(Tag::number_as_ascii, number.size()));
  } else if (decimals == 0 && !is_negative && digits <= kLargestInTag) {
    put_binary(words, word(Tag::integer, static_cast<std::size_t>(digits)));
  } else {
    put_binary(words, word(Tag::scaled, decimals));
    put_binary(words, is_negative ? -digits : digits);
  }
}

ROWTREE_INLINE void FrameParts::add(char*& words, char*& ascii, table::Type type, PaddedView value) {
  if (value.empty()) {
    put_binary(words, word(Tag::blank, 0));
  } else if (type > table::Type::decimal) {
    put_binary(words, add_text(ascii, value));
  } else if (type == table::Type::boolean) {
    put_binary(words, word(Tag::boolean, value.front() == 't' ? 1 : 0));
  } else {
    add_number(words, ascii, value);
  }
}

void FrameParts::add_value(table::Type type, PaddedView value) {
  ROWTREE_ASSERT(type == table::Type::text || !value.empty());
  if (value.empty()) return add_tag(Tag::ascii);
  if (keeps_text_) {
    ascii_.append(value);
    return add_word(word(type > table::Type::decimal ? Tag::ascii : Tag::number_as_ascii, value.size()));
  }
  char* words = words_.reserve(2 * sizeof(std::uint32_t));
  char* ascii = ascii_.reserve(value.size());
  add(words, ascii, type, value);
  words_.commit(words);
  ascii_.commit(ascii);
}

void FrameParts::append(const FrameParts& other) {
  words_.append(other.words_.view());
  wide_.append(other.wide_.view());
  ascii_.append(other.ascii_.view());
}

void FrameWriter::begin(const table::Shape& shape) {
  types_ = shape.types.data();
  for (const table::RecordType& type : shape.types) {
    has_tree_ = has_tree_ || type.depth > 0;
    for (const table::Field& field : type.fields) is_all_text_ = is_all_text_ && field.type > table::Type::decimal;
  }
  table::describe(shape, *out_);
  out_->push('\n');
  pad_to_word(*out_);
}

void FrameWriter::write(const table::Record& record) {
  const table::RecordType& type = types_[record.type];
  if (record.most_bytes > FrameParts::kLongestText) [[unlikely]] {
    fail("LIMIT_STRING", record.row->position(),
         {"the row is too long for JavaScript's strings; read it as JSON Lines"});
  }
  const std::size_t text_bytes = parts_.ascii_.size() + parts_.wide_.size();
  char* ascii = parts_.ascii_.reserve(record.most_bytes);
  char* to = parts_.words_.reserve((2 * record.filled + 2) * sizeof(std::uint32_t));
  put_binary(to, static_cast<std::uint32_t>(record.type));
  put_binary(to, static_cast<std::uint32_t>(record.filled));
  const std::span values = record.values.first(record.filled);
  if (is_all_text_) {
    for (const PaddedView value : values) parts_.add(to, ascii, table::Type::text, value);
  } else {
    const table::Field* field = type.fields.data();
    for (const PaddedView value : values) parts_.add(to, ascii, field++->type, value);
  }
  parts_.words_.commit(to);
  parts_.ascii_.commit(ascii);
  // An object has every field and child array, however short its row is.
  constexpr std::size_t kBytesPerObject = 32;
  constexpr std::size_t kBytesPerField = 4;
  const std::size_t weight = parts_.ascii_.size() + parts_.wide_.size() - text_bytes + type.imported * kBytesPerField +
                             (type.children.size() + 1) * kBytesPerObject;
  // Each value also becomes a string, with a head of its own.
  constexpr std::size_t kBytesPerValue = 12;
  weight_ += weight + record.filled * kBytesPerValue;
  if (weight_ >= FrameParts::kWeight) flush();
  if (has_tree_) tree_size_.add(type, record, weight);
}

void FrameWriter::flush() {
  parts_.write_to(*out_);
  weight_ = 0;
}

void FrameParts::write_to(Buffer& out) {
  if (words_.empty()) return;
  char* to = out.reserve(3 * sizeof(std::uint32_t));
  put_binary(to, static_cast<std::uint32_t>(words_.size() / sizeof(std::uint32_t)));
  put_binary(to, static_cast<std::uint32_t>(wide_.size()));
  put_binary(to, static_cast<std::uint32_t>(ascii_.size()));
  out.commit(to);
  for (Buffer* part : {&words_, &wide_, &ascii_}) {
    out.append(std::string_view(part->view()));
    part->clear();
  }
  pad_to_word(out);
}

}  // namespace rowtree::objects
