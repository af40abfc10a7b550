// xmlToCsv: an outline of the document if the options leave anything open, and then its rows.
#include <memory>
#include <optional>
#include <vector>

#include "csv/writer.h"
#include "from_xml/flatten/discovery.h"
#include "from_xml/flatten/table_pass.h"
#include "jobs/csv_writer_settings.h"
#include "jobs/job.h"
#include "jobs/main/from_xml_settings.h"

namespace rowtree {
namespace {

class XmlToCsv final : public Job {
 public:
  XmlToCsv(const Value& options, Ports& ports)
      : ports_(&ports),
        document_(ports.input, read_document_settings(options, ports)),
        prefixes_(document_.prefixes()),
        layout_(read_layout(options, ports.limits)),
        csv_settings_(csv_writer_settings(options)),
        sweeps_(layout_.needs_outline() ? 2 : 1) {}

  [[nodiscard]] int sweeps() const override { return sweeps_; }

  void begin_sweep(int sweep) override {
    if (sweep + 1 < sweeps_) {
      outline_.emplace(document_, ports_->limits, false);
      // The reader's warnings come again in the second sweep.
      document_.restart(ports_->diagnostics().for_repeat());
      return;
    }
    if (outline_) flatten::complete_layout(*outline_, prefixes_, layout_, ports_->diagnostics());
    outline_.reset();
    pass_.emplace(std::span(&layout_, 1), prefixes_, document_, ports_->budget).restart(ports_->diagnostics());
    write_headings();
  }

  Step run() override {
    if (outline_) return outline_->read() ? Step::done : Step::need_input;
    Counts& counts = ports_->report.counts;
    for (flatten::TableRows rows(*pass_, 0, ports_->diagnostics()); !ports_->should_pause(); ++counts.rows_written) {
      const table::Read read = rows.next();
      counts.rows_read = pass_->record_count();
      if (read == table::Read::end) pass_->warn(ports_->diagnostics());
      if (read != table::Read::row) return read == table::Read::end ? Step::done : Step::need_input;
      writer_->write_row(rows.row().cells);
    }
    return Step::paused;
  }

 private:
  void write_headings() {
    const Diagnostics diagnostics = ports_->diagnostics();
    diagnostics.publish("columns", layout_.columns.described());
    diagnostics.publish("namespaces", prefixes_.bindings());
    if (layout_.is_record_detected) {
      const std::string& record = layout_.record_paths.front().text;
      diagnostics.detect("nodePath", record);
      diagnostics.note("XML_RECORD_DETECTED", 0, {"the record is ", record}, {Remedy("nodePath", "chooses another")});
    }
    std::vector<Buffer> texts;
    std::vector<PaddedView> headings;
    for (const std::string& heading : pass_->headings(0)) headings.push_back(texts.emplace_back(heading).view());
    writer_.emplace(ports_->output, csv_settings_, diagnostics.counts()).write_row(headings);
  }

  Ports* ports_;
  select::Document document_;
  select::Prefixes prefixes_;
  flatten::Layout layout_;
  csv::WriterSettings csv_settings_;
  int sweeps_;
  std::optional<flatten::Outline> outline_;
  std::optional<flatten::TablePass> pass_;
  std::optional<csv::Writer> writer_;
};

const JobKind kKind{"xml-to-csv", make_job<XmlToCsv>};

}  // namespace
}  // namespace rowtree
