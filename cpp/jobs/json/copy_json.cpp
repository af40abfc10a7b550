// JSON as a tree, to JSON, JSON Lines, objects or XML. Where one value and several records differ in the output, a
// first sweep reads as far as the second record.
// Speed: warm
#include <memory>
#include <optional>
#include <utility>

#include "base/hints.h"
#include "formats/json/copier.h"
#include "formats/json/reader.h"
#include "jobs/job.h"
#include "jobs/xml/from_xml_settings.h"
#include "jobs/xml_settings.h"
#include "to_xml/tree/writer.h"

namespace rowtree {
namespace {

ROWTREE_COLD std::unique_ptr<json::ValueSink> make_sink(const Value& options, Ports& ports) {
  const std::string_view to = options["to"].text();
  if (to == "xml") {
    return std::make_unique<tree::Writer>(
        xml::Writer(ports.output, xml_formatting(options), ports.report.counts.characters_removed),
        tree::Settings{.root_name = options["rootName"].text("rows"),
                       .record_name = options["recordName"].text("row"),
                       .namespaces = root_namespaces(options)},
        ports.limits);
  }
  const json::CopySettings settings{.style = {.is_lines = to != "json", .indent = xml_formatting(options).indent},
                                    .is_for_objects = options["isForParsing"].boolean(),
                                    .quotes_long_numbers = options["longNumbers"].text() == "text",
                                    .gives_lines = options["includePlace"].boolean()};
  return std::make_unique<json::Copier>(ports.output, settings, ports.diagnostics());
}

ROWTREE_COLD select::DocumentSettings document_settings(const Value& options, Ports& ports) {
  select::DocumentSettings settings = read_document_settings(options, ports);
  settings.reading.json_verbatim = options["to"].text() != "xml";
  settings.reading.gives_all = true;
  return settings;
}

class CopyJson final : public Job {
 public:
  ROWTREE_COLD CopyJson(const Value& options, Ports& ports)
      : ports_(ports),
        options_(with_json_paths(options, {.format = "json"})),
        document_(ports.input, document_settings(options_, ports)),
        record_paths_(read_element_paths(options_, "nodePath")),
        records_(document_.matcher_of(record_paths_)),
        sink_(make_sink(options, ports)),
        surveys_(record_paths_.empty() && has_word("json xml", options["to"].text()) && !options["isList"].boolean()) {}

  [[nodiscard]] int sweeps() const override { return surveys_ ? 2 : 1; }

  ROWTREE_COLD void begin_sweep(int sweep) override {
    is_lone_ = surveys_ && sweep > 0 && survey_ && survey_->is_lone();
    if (is_lone_) sink_->set_lone({.wraps_object = survey_->key_count == 1 && survey_->has_object});
    survey_.reset();
    if (sweep + 1 < sweeps()) survey_.emplace();
  }

  ROWTREE_COLD void begin_file() override {
    had_records_ = has_records_;
    require_format(ports_.input.source(), "json");
    document_.restart(survey_ ? ports_.diagnostics().for_repeat() : ports_.diagnostics());
    records_.restart();
    seen_in_file_ = {};
    has_match_in_file_ = record_paths_.empty();
    record_depth_ = 0;
    sink_->follow(has_records_);
  }

  Status run() override {
    if (survey_) return survey();
    try {
      const Status status = copy();
      sink_->flush();
      if (status == Status::end && !std::exchange(has_match_in_file_, true))
        seen_in_file_.check_for_other_records(record_paths_, false, ports_.diagnostics());
      return status;
    } catch (const Error&) {
      sink_->flush();
      throw;
    }
  }

  void undo_file() override { sink_->follow(has_records_ = had_records_); }

  ROWTREE_COLD void end_sweep() override {
    if (survey_) return;
    sink_->finish();
    seen_.warn_unmatched(record_paths_, records_, ports_.diagnostics(), true);
    document_.warn_unmatched(seen_, ports_.diagnostics());
  }

 private:
  struct Survey {
    std::uint64_t value_count = 0;
    /// Of the top-level values.
    std::uint64_t key_count = 0;
    bool has_object = false;
    bool has_list = false;

    [[nodiscard]] bool is_lone() const { return value_count == 1 && !has_list; }
  };

  Status survey() {
    const xml::Reader& reader = document_.reader();
    while (survey_->value_count < 2 && !survey_->has_list) {
      const xml::Event event = document_.next();
      survey_->has_list = reader.json()->has_top_list();
      if (event == xml::Event::need_input) return Status::need_input;
      if (event == xml::Event::done) break;
      if (event != xml::Event::start || reader.depth() > 2) continue;
      const json::Node& node = reader.json_node();
      ++(reader.depth() == 1 ? survey_->value_count : survey_->key_count);
      survey_->has_object = node.place == json::Place::property && node.kind == json::Kind::object;
    }
    return Status::end;
  }

  Status copy() {
    xml::Reader& reader = document_.reader();
    for (;;) {
      const xml::Event event = document_.next();
      if (event == xml::Event::start) {
        record_depth_ == 0 ? start_outside(reader) : sink_->start(reader, false);
      } else if (event == xml::Event::end) {
        record_depth_ == 0 ? records_.leave() : end_inside(reader);
        if (ports_.should_pause()) return Status::paused;
      } else if (event != xml::Event::text) {
        return event == xml::Event::done ? Status::end : Status::need_input;
      }
    }
  }

  void start_outside(xml::Reader& reader) {
    const bool is_picked = !records_.enter(reader).empty();
    const bool is_record = record_paths_.empty() || (is_picked && reader.json_node().kind != json::Kind::empty_list);
    has_match_in_file_ |= is_picked;
    if (!has_match_in_file_) seen_in_file_.add(reader);
    if (!is_record || !has_records_) seen_.add(reader, is_record);
    if (!is_record) return;
    has_records_ = true;
    record_depth_ = reader.depth();
    record_start_ = reader.json()->offset();
    sink_->start(reader, true);
  }

  void end_inside(xml::Reader& reader) {
    if (!is_lone_ && reader.json()->offset() - record_start_ > ports_.limits.max_record_bytes) {
      fail("LIMIT_RECORD_BYTES", reader.open_position(record_depth_ - 1),
           {"the record holds more than ", ports_.limits.max_record_bytes, " bytes"},
           {Remedy("nodePath", "chooses a smaller record"), Remedy("maxRecordBytes", "raises the limit")});
    }
    const bool is_record = reader.depth() < record_depth_;
    sink_->end(reader, is_record);
    if (!is_record) return;
    record_depth_ = 0;
    records_.leave();
    ++ports_.report.counts.rows_read;
    ++ports_.report.counts.rows_written;
  }

  Ports& ports_;
  Value options_;
  select::Document document_;
  std::vector<select::ElementPath> record_paths_;
  select::Matcher records_;
  select::SeenPaths seen_;
  select::SeenPaths seen_in_file_;
  std::unique_ptr<json::ValueSink> sink_;
  /// During the first sweep.
  std::optional<Survey> survey_;
  /// Of the open record, else 0.
  std::size_t record_depth_ = 0;
  std::uint64_t record_start_ = 0;
  bool surveys_;
  /// The input is one value, which streams however large it is.
  bool is_lone_ = false;
  bool has_match_in_file_ = false;
  bool has_records_ = false;
  /// Before this file.
  bool had_records_ = false;
};

const JobKind kKind{"copy-json", make_job<CopyJson>};

}  // namespace
}  // namespace rowtree
