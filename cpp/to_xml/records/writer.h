// The records layout: an element for each record, named by its type, and one for each field.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/limits.h"
#include "formats/xml/writer.h"
#include "to_xml/document_sink.h"
#include "to_xml/records/element_plan.h"
#include "to_xml/records/element_writer.h"
#include "to_xml/records/settings.h"

namespace rowtree::records {

class RecordsWriter final : public DocumentSink {
 public:
  RecordsWriter(xml::Writer xml, Settings settings, const Limits& limits, Diagnostics diagnostics);

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  void end_file() override { close_to(0); }
  void undo_file() override {
    DocumentSink::undo_file();
    open_ = table::kNone;
  }
  void finish() override;

 private:
  void open_document();
  void report_removed(const table::Record& record) const;
  void close_to(std::size_t depth);
  [[nodiscard]] std::vector<std::string> record_names() const;

  xml::Writer xml_;
  Settings settings_;
  Diagnostics diagnostics_;
  ElementPlanner planner_;
  std::span<const table::RecordType> types_;
  std::vector<ElementWriter> writers_;
  /// The type of the innermost record that is still open for children.
  std::size_t open_ = table::kNone;
  bool open_holds_element_ = false;
};

}  // namespace rowtree::records
