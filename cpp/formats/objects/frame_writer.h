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
#include <cstring>

#include "base/buffer.h"
#include "formats/objects/tree_size.h"
#include "pipeline/row_sink.h"

namespace rowtree::objects {

/// A frame while it is filled.
class FrameParts {
 public:
  /// A frame is a batch. A small one is garbage before the engine has to move it, and its strings stay below the
  /// 128 kB at which they cost V8 ten times as much to make.
  static constexpr std::size_t kWeight = 60 << 10;
  static constexpr unsigned kTagBits = 3;
  /// Also about the longest string that JavaScript engines make.
  static constexpr std::size_t kLongestText = (std::size_t{1} << (32 - kTagBits)) - 1024;
  /// The number is the text's length in UTF-16 units, or the integer or boolean itself. For `scaled` it is the count
  /// of decimals, and a further word holds the digits with their sign. For `nesting` it is 0 where an object opens, and
  /// 1 where it closes.
  enum class Tag : std::uint8_t { blank, ascii, wide, number_as_ascii, integer, boolean, scaled, nesting };
  /// The sizes of its parts.
  struct Mark {
    std::size_t words = 0;
    std::size_t wide = 0;
    std::size_t ascii = 0;
  };

  void add_word(std::uint32_t word) {
    char* const to = words_.reserve(sizeof word);
    std::memcpy(to, &word, sizeof word);
    words_.commit(to + sizeof word);
  }
  void add_tag(Tag tag) { add_word(word(tag, 0)); }
  void open_object() { add_word(word(Tag::nesting, 0)); }
  void close_object() { add_word(word(Tag::nesting, 1)); }
  /// A typed value is canonical, and not empty.
  void add_value(table::Type type, PaddedView value);
  /// For a reader in the core: from now on each value is `ascii` or `number_as_ascii`, with its UTF-8 as it is.
  void keep_text() { keeps_text_ = true; }
  [[nodiscard]] PaddedView words() const { return words_.view(); }
  [[nodiscard]] PaddedView text() const { return ascii_.view(); }
  void append(const FrameParts& other);
  [[nodiscard]] Mark mark() const { return {words_.size(), wide_.size(), ascii_.size()}; }
  void truncate(const Mark& mark) {
    words_.truncate(mark.words);
    wide_.truncate(mark.wide);
    ascii_.truncate(mark.ascii);
  }
  [[nodiscard]] std::size_t bytes() const { return words_.size() + wide_.size() + ascii_.size(); }
  /// Ends the frame, unless it is empty.
  void write_to(Buffer& out);

 private:
  friend class FrameWriter;

  static std::uint32_t word(Tag tag, std::size_t number) {
    return static_cast<std::uint32_t>(number << kTagBits) | static_cast<std::uint32_t>(tag);
  }
  void add(char*& words, char*& ascii, table::Type type, PaddedView value);
  std::uint32_t add_text(char*& ascii, PaddedView text);
  std::uint32_t add_wide(PaddedView text);
  static void add_number(char*& words, char*& ascii, PaddedView number);

  Buffer words_;
  Buffer wide_;
  Buffer ascii_;
  bool keeps_text_ = false;
};

class FrameWriter final : public table::RowSink {
 public:
  FrameWriter(Buffer& out, const Limits& limits) : out_(&out), tree_size_(limits) {}

  /// Before the first frame, a line of JSON describes the record types. It is padded as a frame is.
  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  /// Ends the frame, full or not.
  void flush() override;

 private:
  Buffer* out_;
  const table::RecordType* types_ = nullptr;
  TreeSize tree_size_;
  FrameParts parts_;
  std::size_t weight_ = 0;
  bool is_all_text_ = true;
  bool has_tree_ = false;
};

}  // namespace rowtree::objects
