// JSON (RFC 8259) and JSON Lines as the events of an `xml::Reader`, so that all that follows paths serves both.
//
//   [a, b], or a line for each    <json>a</json><json>b</json>
//   {"k": 1, "n": null}           <k>1</k><n/>
//   {"k": [1, 2], "e": []}        <k>1</k><k>2</k>
//   {"k": [[1, 2, [3]]]}          <k><Field1>1</Field1><Field2>2</Field2><item><Field1>3</Field1></item></k>
//   {"a b": 1}                    an element with the name 'a b', quotes included, as a path spells it
//
// A token is a key with its scalar value or its opening bracket. One that runs into the window's end is left
// unconsumed and read again. A long one waits until the window has doubled, which keeps the work linear.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "formats/json/node.h"
#include "formats/json/value_end.h"
#include "formats/xml/reader.h"

namespace rowtree::json {

class Reader {
 public:
  explicit Reader(xml::Reader& host);

  /// The top-level values are the items of an array.
  [[nodiscard]] bool has_top_list() const { return has_top_list_; }
  /// Whether a key of this name, as a path spells it, has had an array without items. The first few are remembered.
  [[nodiscard]] bool had_empty_list(std::string_view name) const { return empty_lists_.contains(name); }
  /// How far the input is read. Not while waiting.
  [[nodiscard]] std::uint64_t offset() const { return cursor_.offset_of(cursor_.at); }
  /// The cursor holds no addresses.
  [[nodiscard]] bool is_waiting() const { return step_ == Step::resume; }

 private:
  friend class xml::Reader;

  enum class Step : std::uint8_t { token, text, end, resume };
  /// What holds the values being read. A list is an array whose items stand for it.
  enum class Holder : std::uint8_t { file, object, list, top_list, array };
  enum class Expected : std::uint8_t { first, comma, next };

  struct Level {
    Holder holder = Holder::file;
    Expected expected = Expected::first;
    /// Of a list: its key and then its name lie in `list_names_`.
    std::uint32_t key_start = 0;
    std::uint32_t name_start = 0;
    /// Of an array: its items so far.
    std::uint64_t count = 0;
  };

  /// What a step gives that has no event of its own.
  static constexpr xml::Event kNoEvent{0xFF};

  // reader.cpp: the paths that nearly every token takes.
  xml::Event next();
  xml::Event read_on();
  xml::Event read_token();
  xml::Event read_value(const char* at, PaddedView name);
  xml::Event start_element(PaddedView name, Step following);
  xml::Event end_element();
  xml::Event open_bracket(const char* at, PaddedView name);
  xml::Event close_bracket(const char* at);
  void open_level(Holder holder);
  /// Each `read` gives the end of what it has read, or null if the window ends first.
  const char* read_string(const char* at, Buffer& spare, PaddedView& text);
  const char* read_escaped(const char* start, const char* at, Buffer& spare, PaddedView& text);
  const char* read_unicode_escape(const char* at, Buffer& out);
  const char* read_number(const char* at);
  const char* read_word(const char* at, std::string_view word);
  PaddedView name_in_array(const char* value);

  // reader_document.cpp: the top level, waiting for input, and errors.
  xml::Event read_top_level(const char* at);
  xml::Event skip_comment();
  xml::Event wait();
  xml::Event resume();
  void warn_of_surrogate();
  /// The error lies at `at`, and the text up to `seen` was needed to tell.
  [[noreturn]] ROWTREE_COLD void fail(const char* at, const char* seen, Pieces cause);
  [[noreturn]] ROWTREE_COLD void fail_expected(const char* at, const char* expected);
  [[noreturn]] ROWTREE_COLD void fail_size();
  [[noreturn]] ROWTREE_COLD void fail_depth();

  xml::Reader& host_;
  xml::Cursor& cursor_;
  Node& node_;
  Step step_ = Step::resume;
  Level level_;
  std::vector<Level> outer_levels_;
  Buffer list_names_;
  Buffer written_key_;
  /// Keys, names and strings that differ from their source.
  Buffer key_;
  Buffer name_;
  Buffer text_;
  Buffer root_name_{kRootName};
  ValueEnd first_value_;
  NameMap empty_lists_;
  /// The size that the window must reach before a token is tried again.
  std::size_t awaited_bytes_ = 0;
  bool is_verbatim_;
  bool has_top_list_ = false;
  /// In the token being read, and in any before.
  bool has_lone_surrogate_ = false;
  bool has_warned_ = false;
};

}  // namespace rowtree::json
