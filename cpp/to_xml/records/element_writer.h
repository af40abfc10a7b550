// Writes the records of one type as XML, from tags that are made once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/backlog.h"
#include "formats/xml/writer.h"
#include "pipeline/row_sink.h"
#include "to_xml/records/element_plan.h"

namespace rowtree::records {

class ElementWriter {
 public:
  /// `depth` counts from the root element, or is `xml::kInline`.
  ElementWriter(xml::Writer& xml, Backlog& backlog, std::vector<Node> nodes, std::size_t depth, bool allows_empty);

  /// Writes all but the record's end tag, so that child records can follow. Says whether it holds an element.
  bool open(const table::Record& record);
  void close(bool holds_element) const { xml_->close(tags_.front(), holds_element); }

 private:
  [[nodiscard]] bool open_flat(const table::Record& record) const;
  void mark_needed(std::uint32_t node);
  bool open_node(std::uint32_t index, const table::Record& record);

  xml::Writer* xml_;
  Backlog* backlog_;
  std::vector<Node> nodes_;
  /// An attribute's holds only its name.
  std::vector<xml::Tags> tags_;
  std::size_t tag_bytes_ = 0;
  /// For each node, the latest record in which it has something to write.
  std::vector<std::uint64_t> needed_by_;
  bool allows_empty_;
  /// Node `i + 1` is a plain child element for field `i`.
  bool is_flat_ = true;
  std::uint64_t record_count_ = 0;
};

}  // namespace rowtree::records
