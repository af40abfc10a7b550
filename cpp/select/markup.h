// The tags inside elements whose text is wanted. They are kept beside that text, so that an element can give its text,
// its own text or its inner XML, once it is known which is right.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "formats/xml/reader.h"
#include "formats/xml/writer.h"

namespace rowtree::select {

/// What an element with child elements gives.
enum class Form : std::uint8_t {
  /// Its text where the children only style words, and otherwise its inner XML.
  automatic,
  text,
  xml,
  /// Only the text between its children.
  own_text,
};

/// For a path that one pass has found to hold mixed content, after it wrote some of its elements as if it did not.
void warn_of_late_mixing(std::string_view subject, std::uint64_t line, Diagnostics diagnostics);

/// The start tag that the reader is at, with its own declarations. `states_default`: and the default namespace.
void write_start_tag(xml::Writer& writer, const xml::Reader& reader, bool states_default = false);

class Markup {
 public:
  /// The content of one element, in the caller's text and among the tags.
  struct Range {
    std::uint32_t text_start = 0;
    std::uint32_t text_end = 0;
    std::uint32_t first_tag = 0;
    std::uint32_t end_tag = 0;
  };

  /// At a start tag, and at its end tag. `text_size` is how much text has come before.
  void open(const xml::Reader& reader, std::size_t text_size);
  void close(std::size_t text_size);
  /// Stands for a child that is not read here, and drops any indentation before it from `text`.
  void skip_child(Buffer& text, std::size_t text_start);
  void clear() {
    tags_.clear();
    open_.clear();
    xml_.clear();
  }

  [[nodiscard]] bool has_open_element() const { return !open_.empty(); }
  [[nodiscard]] std::uint32_t tag_count() const { return static_cast<std::uint32_t>(tags_.size()); }
  [[nodiscard]] std::size_t bytes() const { return xml_.size(); }

  /// `Form::text` or `Form::xml` in place of `Form::automatic`.
  [[nodiscard]] Form settle(Form form, PaddedView text, const Range& range) const;
  /// `form` is settled, and `text` does not lie in `out`.
  void write(Form form, PaddedView text, const Range& range, Buffer& out);

 private:
  struct Tag {
    std::uint32_t text_at = 0;
    std::uint32_t xml_start = 0;
    std::uint32_t xml_end = 0;
    /// 1 for a start tag, and -1 for an end tag.
    std::int8_t depth_change = 0;
    /// Its element has attributes, or no text.
    bool has_meaning = false;
  };
  struct Open {
    std::uint32_t tag = 0;
    std::uint32_t name_size = 0;
    bool is_empty_element = false;
  };

  void add(Tag tag, std::size_t text_size, std::size_t xml_start);
  void write_own_text(PaddedView text, const Range& range, Buffer& out) const;

  std::vector<Tag> tags_;
  std::vector<Open> open_;
  Buffer xml_;
  /// The reader has refused every character that the writer would remove.
  std::uint64_t characters_removed_ = 0;
  xml::Writer writer_{xml_, {}, characters_removed_};
};

}  // namespace rowtree::select
