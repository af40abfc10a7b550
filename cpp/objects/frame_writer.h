// Records in the form that JavaScript turns into objects fastest; js/functions/table/frames.ts reads it.
//
// Decoding each value alone would cost more than the parsing, so a frame holds all its text in two runs that are
// decoded once and sliced: one of ASCII values, which decodes at the speed of a copy, and one of UTF-16 for the rest.
//
//   three words: how many words follow, and the bytes of UTF-16 and of ASCII; the words; the UTF-16; the ASCII
//
// A chunk of output holds several frames, each padded to whole words.
//
// A record is a word for its type, one for its count of values, and one for each value: a `Tag`, and above it a number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/buffer.h"
#include "objects/tree_size.h"
#include "table/describe.h"
#include "table/row_sink.h"

namespace rowtree::objects {

class FrameWriter final : public table::RowSink {
 public:
  FrameWriter(Buffer& out, const Limits& limits) : out_(&out), tree_size_(limits) {}

  /// The first chunk describes the record types in JSON.
  void begin(const table::Shape& shape) override {
    types_ = shape.types.data();
    table::describe(shape, *out_);
    ends_chunk_ = true;
  }
  bool catch_up() override { return !std::exchange(ends_chunk_, false); }
  void write(const table::Record& record) override;
  /// Ends the frame, full or not.
  void flush() override;

 private:
  /// A frame is a batch. A small one is garbage before the engine has to move it, and its strings stay below the
  /// 128 kB at which they cost V8 ten times as much to make.
  static constexpr std::size_t kFrameWeight = 60 << 10;
  static constexpr unsigned kTagBits = 3;
  /// The number is the text's length in UTF-16 units, or the integer or boolean itself. For `scaled` it is the count
  /// of decimals, and a further word holds the digits with their sign.
  enum class Tag : std::uint8_t { blank, ascii, wide, number_as_ascii, integer, boolean, scaled };

  static std::uint32_t word(Tag tag, std::size_t number) {
    return static_cast<std::uint32_t>(number << kTagBits) | static_cast<std::uint32_t>(tag);
  }
  std::uint32_t add_text(char*& ascii, PaddedView text);
  std::uint32_t add_wide(PaddedView text);
  static void add_number(char*& words, char*& ascii, PaddedView number);

  Buffer* out_;
  const table::RecordType* types_ = nullptr;
  TreeSize tree_size_;
  Buffer words_;
  Buffer wide_;
  Buffer ascii_;
  std::size_t weight_ = 0;
  bool ends_chunk_ = false;
};

}  // namespace rowtree::objects
