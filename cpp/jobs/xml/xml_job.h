// What all share that take records from XML: a first sweep over all files, if the options leave anything open.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "from_xml/flatten/discovery.h"
#include "jobs/job.h"
#include "jobs/xml/from_xml_settings.h"

namespace rowtree {

class XmlReading {
 protected:
  XmlReading(const Value& options, Ports& ports, Input& input)
      : json_options_(with_json_paths(options, input.source())),
        options_(json_options_.is_null() ? options : json_options_),
        ports_(ports),
        document_(input, read_document_settings(options_, ports)),
        prefixes_(document_.prefixes()) {}

  void begin_discovery(std::span<const flatten::Layout> layouts) {
    discovery_.emplace(document_, layouts, ports_.limits);
  }
  /// The reader's warnings come again in the last sweep.
  void begin_file_to_discover() {
    document_.restart(ports_.diagnostics().for_repeat());
    discovery_->outline().begin_document();
  }
  Status discover() { return discovery_->outline().read() ? Status::end : Status::need_input; }

  void report_record(const flatten::Layout& layout) const {
    if (!layout.is_record_detected) return;
    const std::string record = layout.record_paths_text();
    ports_.diagnostics().detect("nodePath", record);
    const auto is_outside = [](const flatten::Column& column) { return column.path.is_absolute; };
    if (layout.takes_outside_values && std::ranges::any_of(layout.columns.all(), is_outside))
      ports_.diagnostics().detect("outsideValues", true);
    ports_.diagnostics().note("XML_RECORD_DETECTED", 0, {"the record is ", record},
                              {Remedy("nodePath", "chooses another")});
  }

  Value json_options_;
  const Value& options_;
  Ports& ports_;
  select::Document document_;
  /// The user's, and those that discovery adds.
  select::Prefixes prefixes_;
  /// During the first sweep.
  std::optional<flatten::Discovery> discovery_;
};

class XmlJob : public Job, protected XmlReading {
 protected:
  XmlJob(const Value& options, Ports& ports) : XmlReading(options, ports, ports.input) {}
};

}  // namespace rowtree
