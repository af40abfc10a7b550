// Whole XML documents as JSON: one value, or an array of several. A first sweep finds the shape.
// Speed: warm
#include <optional>

#include "base/hints.h"
#include "from_xml/document/json_writer.h"
#include "jobs/job.h"
#include "jobs/xml/from_xml_settings.h"
#include "jobs/xml_settings.h"

namespace rowtree {
namespace {

ROWTREE_COLD select::DocumentSettings document_settings(const Value& options, Ports& ports) {
  select::DocumentSettings settings = read_document_settings(options, ports);
  settings.reading.gives_all = true;
  return settings;
}

class DocumentToJson final : public Job {
 public:
  ROWTREE_COLD DocumentToJson(const Value& options, Ports& ports)
      : ports_(ports),
        document_(ports.input, document_settings(options, ports)),
        printer_(ports.output, {.indent = xml_formatting(options).indent}) {}

  [[nodiscard]] int sweeps() const override { return 2; }

  ROWTREE_COLD void begin_sweep(int sweep) override {
    writer_.reset();
    if (sweep == 0) {
      shape_.emplace(ports_.budget);
      return;
    }
    shape_->settle();
    printer_.set_alone(shape_->root_count() == 1);
    writer_.emplace(printer_, *shape_, ports_.limits);
  }

  ROWTREE_COLD void begin_file() override {
    had_documents_ = printer_.has_records();
    require_format(ports_.input.source(), "xml");
    document_.restart(writer_ ? ports_.diagnostics() : ports_.diagnostics().for_repeat());
    writer_ ? writer_->begin_file() : shape_->begin_file();
  }

  Status run() override {
    if (!writer_) return shape_->read(document_) ? Status::end : Status::need_input;
    xml::Reader& reader = document_.reader();
    for (;;) {
      const xml::Event event = document_.next();
      if (event == xml::Event::start) {
        if (document_.has_ignored_paths() && seen_.wants_outside(reader)) seen_.add(reader);
        writer_->start(reader);
      } else if (event == xml::Event::text) {
        writer_->text(reader);
      } else if (event == xml::Event::end) {
        writer_->end();
        if (reader.depth() == 0) count_document();
        if (ports_.should_pause()) return Status::paused;
      } else if (event == xml::Event::instruction) {
        writer_->instruction(reader);
      } else {
        if (event == xml::Event::done) writer_->close_document();
        return event == xml::Event::done ? Status::end : Status::need_input;
      }
    }
  }

  void undo_file() override { printer_.follow(had_documents_); }

  ROWTREE_COLD void end_sweep() override {
    if (!writer_) return;
    printer_.finish();
    document_.warn_unmatched(seen_, ports_.diagnostics());
  }

 private:
  void count_document() {
    ++ports_.report.counts.rows_read;
    ++ports_.report.counts.rows_written;
  }

  Ports& ports_;
  select::Document document_;
  select::SeenPaths seen_;
  json::Printer printer_;
  std::optional<document::Shape> shape_;
  /// During the second sweep.
  std::optional<document::JsonWriter> writer_;
  /// Before this file.
  bool had_documents_ = false;
};

const JobKind kKind{"document-to-json", make_job<DocumentToJson>};

}  // namespace
}  // namespace rowtree
