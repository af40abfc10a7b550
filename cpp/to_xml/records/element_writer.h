// Writes the records of one type as XML, from tags that are made once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "to_xml/records/element_plan.h"
#include "table/reader.h"
#include "xml/escape.h"
#include "xml/formatting.h"

namespace rowtree::records {

/// What the writers of all record types share.
struct XmlStyle {
  xml::Formatting formatting;
  xml::Escaper text;
  xml::Escaper attribute;
  bool allows_empty = false;
};

class ElementWriter {
 public:
  /// `depth` counts from the root element. In an element with text of its own, `is_inline`, nothing is indented.
  ElementWriter(const XmlStyle& style, std::vector<Node> nodes, std::size_t depth, bool is_inline);

  /// Writes all but the record's end tag, so that child records can follow. Says whether it holds an element.
  bool open(const table::Record& record, Buffer& out);
  void close(bool holds_element, Buffer& out) const { append_end_tag(tags_.front(), holds_element, out); }

 private:
  struct Tags {
    /// `<name>`, with any line break before it, or ` name="`.
    PaddedView start;
    /// Any line break that comes after child elements, and then `</name>`.
    PaddedView end;
    std::size_t end_break_size = 0;
    /// The latest record in which the node has something to write.
    std::uint64_t needed_by = 0;
  };

  static void append_end_tag(const Tags& tags, bool holds_element, Buffer& out);
  bool open_flat(const table::Record& record, Buffer& out) const;
  void mark_needed(std::uint32_t node);
  bool open_node(std::uint32_t index, const table::Record& record, Buffer& out);

  const XmlStyle* style_;
  std::vector<Node> nodes_;
  Buffer tag_text_;
  std::vector<Tags> tags_;
  /// Node `i + 1` is a plain child element for field `i`.
  bool is_flat_ = true;
  std::uint64_t record_count_ = 0;
};

}  // namespace rowtree::records
