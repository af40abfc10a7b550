// Writes one node as XML that parses alone.
//
// Whether blank text is indentation is known only when its element ends. It is therefore set aside, with the place
// where it belongs, and put back only if the element turns out to have other text or no children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "formats/xml/reader.h"
#include "formats/xml/writer.h"

namespace rowtree::split {

/// Whether white space is kept in the element that starts, by its `xml:space` or else as in its parent.
inline bool preserves_space(const xml::Reader& reader, bool is_inherited) {
  for (const xml::Attribute& attribute : reader.attributes()) {
    if (attribute.name.namespace_id == xml::kXmlNamespace && attribute.name.local() == "space") {
      return attribute.value == "preserve" || (is_inherited && attribute.value != "default");
    }
  }
  return is_inherited;
}

class NodeWriter {
 public:
  NodeWriter(const xml::Reader& reader, bool keeps_whitespace) : reader_(reader), keeps_whitespace_(keeps_whitespace) {}

  /// Before the node's own `start`. `inherits_space` is the `xml:space` of its parent.
  void begin(bool inherits_space);
  /// Whether the node, unless it says otherwise, keeps all its blank text.
  [[nodiscard]] bool inherits_blanks() const { return keeps_whitespace_ || open_.front().preserves_space; }
  /// Each of these writes the reader's current event.
  void start();
  void end();
  void text();
  void comment();
  /// A child is left out here.
  void skip_child() { end_text().has_children = true; }

  /// After the node's own `end`, each appends a part of it as the text of a JSON string. The opening is its start tag
  /// up to its first attribute, with the namespaces that it declares and inherits.
  void append_opening(Buffer& out) const;
  void append_rest(Buffer& out) const;
  /// The node's size as XML, with its indentation and before escaping.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Element {
    /// The latest of its blanks. Each leads to the one before.
    std::uint32_t last_blank = kNone;
    bool keeps_blanks = false;
    bool has_children = false;
    bool preserves_space = false;
  };

  struct Blank {
    std::uint32_t xml_offset = 0;
    /// In `blank_text_`, where it runs up to the next blank's.
    std::uint32_t text_offset = 0;
    std::uint32_t previous = kNone;
    bool is_kept = false;
  };

  /// What the blanks since the last tag amount to.
  enum class Gap : std::uint8_t { none, on_one_line, with_line_break };

  Element& end_text();
  void set_aside(PaddedView text);
  void keep_blanks(const Element& element);
  void write_attributes();

  const xml::Reader& reader_;
  bool keeps_whitespace_;
  Buffer xml_;
  /// The reader has refused every character that the writer would remove.
  std::uint64_t characters_removed_ = 0;
  xml::Writer writer_{xml_, {}, characters_removed_};
  std::size_t size_ = 0;
  std::size_t opening_size_ = 0;
  /// The first stands for the node's parent.
  std::vector<Element> open_;
  Gap gap_ = Gap::none;
  std::vector<Blank> blanks_;
  Buffer blank_text_;
  bool has_kept_blanks_ = false;
};

ROWTREE_INLINE NodeWriter::Element& NodeWriter::end_text() {
  Element& element = open_.back();
  if (gap_ == Gap::on_one_line) element.keeps_blanks = true;
  gap_ = Gap::none;
  return element;
}

ROWTREE_INLINE void NodeWriter::start() {
  Element& parent = end_text();
  parent.has_children = true;
  const bool preserves = preserves_space(reader_, parent.preserves_space);
  open_.push_back({.keeps_blanks = preserves || keeps_whitespace_, .preserves_space = preserves});

  const PaddedView name = reader_.name().qualified;
  writer_.open(name);
  if (!reader_.attributes().empty() || !reader_.declarations().empty() || open_.size() == 2) write_attributes();
  reader_.is_empty_element() ? writer_.close_empty() : writer_.begin_content();
  // The end tag counts at once: by its own event, the reader no longer knows where the element began.
  size_ += reader_.is_empty_element() ? name.size() + 3 : 2 * name.size() + 5;
}

ROWTREE_INLINE void NodeWriter::end() {
  const Element& element = end_text();
  if (element.last_blank != kNone && (element.keeps_blanks || !element.has_children)) keep_blanks(element);
  open_.pop_back();
  if (!reader_.is_empty_element()) writer_.close(reader_.name().qualified);
}

ROWTREE_INLINE void NodeWriter::text() {
  const PaddedView text = reader_.text();
  size_ += text.size();
  Element& element = open_.back();
  if (!element.keeps_blanks && reader_.is_blank()) {
    set_aside(text);
  } else {
    element.keeps_blanks = true;
    writer_.text(text);
  }
}

ROWTREE_INLINE void NodeWriter::set_aside(PaddedView text) {
  if (gap_ != Gap::with_line_break) {
    gap_ = text.front() == '\n' || text.contains('\n') ? Gap::with_line_break : Gap::on_one_line;
  }
  std::uint32_t& last = open_.back().last_blank;
  if (last == kNone || blanks_[last].xml_offset != xml_.size()) {
    blanks_.push_back({.xml_offset = static_cast<std::uint32_t>(xml_.size()),
                       .text_offset = static_cast<std::uint32_t>(blank_text_.size()),
                       .previous = last});
    last = static_cast<std::uint32_t>(blanks_.size() - 1);
  }
  blank_text_.commit(copy_short(blank_text_.reserve(text.size()), text));
}

}  // namespace rowtree::split
