// xmlToCsv: an outline of the document if the options leave anything open, and then its rows.
// Speed: warm
#include <cstddef>
#include <memory>
#include <vector>

#include "base/context.h"
#include "csv/writer.h"
#include "from_xml/flatten/discovery.h"
#include "from_xml/flatten/flattener.h"
#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/outline.h"
#include "jobs/csv_writer_settings.h"
#include "jobs/job.h"

namespace rowtree {
namespace {

class XmlToCsv final : public Job {
 public:
  explicit XmlToCsv(Context& context)
      : context_(&context), layout_(context.options, context.limits), passes_(layout_.needs_outline() ? 2 : 1) {
    if (layout_.needs_outline()) outline_ = std::make_unique<flatten::Outline>(context, false);
  }

  [[nodiscard]] int passes() const override { return passes_; }

  Step run() override {
    if (outline_) return read_outline();
    if (!flattener_) begin_table();
    while (!context_->should_pause()) {
      const flatten::Flattener::Next next = flattener_->next();
      if (next == flatten::Flattener::Next::need_input) return Step::need_input;
      if (next == flatten::Flattener::Next::done) {
        flattener_->warn_at_end();
        return Step::done;
      }
      writer_->write_row(flattener_->row());
      ++context_->report.counts.rows_written;
    }
    return Step::paused;
  }

 private:
  [[gnu::cold]] Step read_outline() {
    // The reader's warnings come again in the second pass.
    context_->report.muted = true;
    const bool is_complete = outline_->read();
    context_->report.muted = false;
    if (!is_complete) return Step::need_input;
    flatten::complete_layout(*context_, *outline_, layout_);
    outline_.reset();
    return Step::rewind;
  }

  [[gnu::cold]] void begin_table() {
    Report& report = context_->report;
    flattener_ = std::make_unique<flatten::Flattener>(*context_, layout_);
    writer_ = std::make_unique<csv::Writer>(context_->output, csv_writer_settings(context_->options), report.counts);
    report.extras.set("columns", layout_.describe_columns()).set("namespaces", layout_.prefixes.bindings());
    if (layout_.is_record_detected) {
      report.detected.set("nodePath", layout_.record_paths.front().text);
      report.log(Level::info, "XML_RECORD_DETECTED", 0,
                 {"the record is ", layout_.record_paths.front().text, "; `nodePath` chooses another"});
    }

    Buffer text;
    for (const flatten::Column& column : layout_.columns.all()) text.append(column.heading);
    std::vector<PaddedView> headings(layout_.columns.all().size());
    for (std::size_t at = 0, start = 0; at < headings.size(); start += headings[at++].size()) {
      headings[at] = text.view().slice(start, layout_.columns.all()[at].heading.size());
    }
    writer_->write_row(headings);
  }

  Context* context_;
  flatten::Layout layout_;
  int passes_;
  std::unique_ptr<flatten::Outline> outline_;
  std::unique_ptr<flatten::Flattener> flattener_;
  std::unique_ptr<csv::Writer> writer_;
};

const JobKind kKind{"xml-to-csv", make_job<XmlToCsv>};

}  // namespace
}  // namespace rowtree
