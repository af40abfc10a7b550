// The nested objects of readXml. A first sweep finds the record and the arrays, and another may sample for types.
// Speed: warm
#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "base/hints.h"
#include "from_xml/flatten/ancestor_columns.h"
#include "from_xml/flatten/column_finder.h"
#include "from_xml/objects/object_writer.h"
#include "jobs/table_settings.h"
#include "jobs/xml/xml_job.h"
#include "jobs/xml_settings.h"

namespace rowtree {
namespace {

class ReadXml final : public XmlJob {
 public:
  ROWTREE_COLD ReadXml(const Value& options, Ports& ports)
      : XmlJob(options, ports),
        layout_(read_layout(options, ports.limits)),
        settings_(read_table_settings(options, ports)),
        members_(prefixes_, document_.reader(), ports.limits),
        writer_(document_, members_, ports.output, layout_.mixed_content, ports.limits),
        discovers_(layout_.record_paths.empty() || layout_.takes_outside_values || options["arrays"].is_null() ||
                   !options["mixedContent"].is_null()),
        gives_lines_(options["includePlace"].boolean()) {
    if (const std::string_view to = options["to"].text(); to.starts_with("json")) {
      const json::Style style{.is_lines = to == "jsonl", .indent = xml_formatting(options).indent};
      printer_ = &writer_.write_json(style, !options["mirrorObjects"].boolean());
    }
    for (const Value& path : options["arrays"].items()) members_.add_array(read_plain_path(path.text(), "arrays"));
    for (const table::FieldSettings& field : settings_.overrides) {
      if (field.is_required || field.null_values)
        fail_option("overrides", {"can require a value, or list null values, only for columns"},
                    {Remedy("columns", "makes the objects flat")});
      if (!is_outer(field)) members_.rule_at(read_plain_path(field.heading, "overrides")).field = &field;
    }
  }

  [[nodiscard]] int sweeps() const override { return 1 + (discovers_ ? 1 : 0) + (settings_.detects_types ? 1 : 0); }

  ROWTREE_COLD void begin_sweep(int sweep) override {
    if (sweep == 0 && discovers_) return begin_discovery(std::span(&layout_, 1));
    if (discovery_ && discovery_->outline().has_documents()) learn_shape();
    discovery_.reset();
    records_.emplace(document_.matcher_of(layout_.record_paths));
    members_.set_sampling(sweep + 1 < sweeps());
    sampled_count_ = 0;
  }

  void begin_file() override {
    had_objects_ = printer_ != nullptr && printer_->has_records();
    require_format(ports_.input.source(), "xml");
    if (discovery_) return begin_file_to_discover();
    document_.restart(members_.is_sampling() ? ports_.diagnostics().for_repeat() : ports_.diagnostics());
    records_->restart();
    if (ancestors_) ancestors_->begin_file();
    seen_in_file_ = {};
    has_records_in_file_ = false;
    is_in_record_ = false;
  }

  [[nodiscard]] int passes() const override { return ancestors_ && ancestors_->looks_ahead() ? 2 : 1; }

  Status run() override {
    if (discovery_) return discover();
    if (ancestors_ && ancestors_->must_look_ahead()) return ancestors_->look_ahead();
    try {
      const Status step = write_records();
      writer_.flush();
      return step;
    } catch (const Error&) {
      writer_.flush();
      throw;
    }
  }

  void undo_file() override {
    members_.forget_sent();
    if (printer_ != nullptr) printer_->follow(had_objects_);
  }

  ROWTREE_COLD void end_sweep() override {
    if (discovery_ || members_.is_sampling()) return;
    if (printer_ != nullptr) printer_->finish();
    const Diagnostics diagnostics = ports_.diagnostics();
    diagnostics.publish("namespaces", prefixes_.bindings());
    if (!layout_.is_record_detected) seen_.warn_unmatched(layout_.record_paths, *records_, diagnostics, true);
    if (!has_records_) return;
    // Only what lies outside the records is listed.
    document_.warn_unmatched(seen_, diagnostics);
    for (const table::FieldSettings& field : settings_.overrides) {
      const auto is_named = [&](const flatten::Column& column) { return column.heading == field.heading; };
      const bool has_matched = is_outer(field)
                                   ? std::ranges::any_of(layout_.columns.all(), is_named)
                                   : members_.rule_at(read_plain_path(field.heading, "overrides")).has_matched;
      if (!has_matched) warn_of_override(field.heading, options_["overrides"], members_.paths(), diagnostics);
    }
  }

 private:
  [[nodiscard]] bool is_outer(const table::FieldSettings& field) const {
    return layout_.takes_outside_values && field.heading.starts_with('/');
  }

  static select::ColumnPath read_plain_path(std::string_view text, std::string_view option) {
    select::ColumnPath path = select::parse_source_path(text, option);
    if (path.leaves_record() || text.contains('['))
      select::refuse_path(text, option, "for nested objects it must lie in the record, and have no brackets");
    return path;
  }

  ROWTREE_COLD void learn_shape() {
    const flatten::Roles roles = discovery_->complete_for_objects(layout_, prefixes_, ports_.diagnostics());
    report_record(layout_);
    flatten::Columns paths(ports_.limits);
    flatten::find_columns(discovery_->outline(), roles, flatten::Wanted::mixed, prefixes_, paths);
    for (const flatten::Column& mixed : paths.all()) members_.rule_at(mixed.path).is_mixed = true;
    paths = flatten::Columns(ports_.limits);
    flatten::find_columns(discovery_->outline(), roles, flatten::Wanted::stray, prefixes_, paths);
    for (const flatten::Column& stray : paths.all()) members_.rule_at(stray.path).is_stray = true;
    writer_.trust_rules();
    add_outer_members();
    if (!options_["arrays"].is_null()) return;
    paths = flatten::Columns(ports_.limits);
    flatten::find_columns(discovery_->outline(), roles, flatten::Wanted::repeated, prefixes_, paths);
    for (const flatten::Column& repeated : paths.all()) members_.add_array(repeated.path);
    ports_.diagnostics().detect("arrays", members_.arrays());
  }

  ROWTREE_COLD void add_outer_members() {
    if (ancestors_.emplace(layout_, layout_.columns.all(), prefixes_, document_, ports_.budget).empty())
      return ancestors_.reset();
    for (const flatten::Column& column : layout_.columns.all()) {
      const auto field = std::ranges::find(settings_.overrides, column.heading, &table::FieldSettings::heading);
      outer_members_.push_back(members_.outer(column.heading, field == settings_.overrides.end() ? nullptr : &*field));
    }
    outer_cells_.resize(outer_members_.size());
  }

  Status write_records() {
    xml::Reader& reader = document_.reader();
    while (!ports_.should_pause()) {
      if (is_in_record_) {
        if (!writer_.read_record()) return Status::need_input;
        is_in_record_ = false;
        records_->leave();
        end_object();
      }
      if (members_.is_sampling() && sampled_count_ >= settings_.sample_rows) return Status::end;
      const xml::Event event = document_.next();
      if (event == xml::Event::need_input) return Status::need_input;
      if (event == xml::Event::done) return end_file();
      if (event == xml::Event::end) records_->leave();
      if (event == xml::Event::start) {
        is_in_record_ = !records_->enter(reader).empty();
        if (!is_in_record_ || !has_records_) seen_.add(reader, is_in_record_);
        if (!is_in_record_ && !has_records_in_file_) seen_in_file_.add(reader);
      }
      if (!is_in_record_) {
        if (ancestors_ && ancestors_->take(event)) write_without_record();
        continue;
      }
      has_records_ = has_records_in_file_ = true;
      if (ancestors_) ancestors_->begin_record();
      if (needs_lines()) start_ = reader.open_position(reader.depth() - 1);
      if (layout_.includes_record_name) name_ = reader.name().local();
      writer_.begin_record();
    }
    return Status::paused;
  }

  ROWTREE_COLD Status end_file() {
    if (!std::exchange(has_records_in_file_, true) && !layout_.is_record_detected && !members_.is_sampling())
      seen_in_file_.check_for_other_records(layout_.record_paths, false, ports_.diagnostics());
    return Status::end;
  }

  /// For the values of an ancestor that has no record.
  ROWTREE_COLD void write_without_record() {
    start_ = document_.reader().position();
    name_.clear();
    writer_.begin_empty_record();
    end_object();
  }

  /// Counting lines takes time, and is needed only where a record can be invalid.
  [[nodiscard]] bool needs_lines() const {
    return gives_lines_ || settings_.detects_types || !settings_.overrides.empty();
  }

  void end_object() {
    if (ancestors_) ancestors_->fill(outer_cells_);
    for (std::size_t at = 0; at < outer_cells_.size(); ++at) {
      if (!outer_cells_[at].empty()) writer_.add_member(outer_members_[at], outer_cells_[at]);
    }
    if (members_.is_sampling()) {
      ++sampled_count_;
      return;
    }
    Counts& counts = ports_.report.counts;
    ++counts.rows_read;
    if (writer_.fault()) {
      const Position position = needs_lines() ? start_ : document_.reader().position();
      return InvalidRows(settings_.on_invalid_row, ports_.diagnostics()).reject(*writer_.fault(), position, "");
    }
    if (layout_.includes_record_name) writer_.add_text(flatten::kRecordNamePath, name_);
    if (settings_.input_file) writer_.add_text(table::kInputFileField, ports_.input.source().origin);
    if (gives_lines_) writer_.add_number(std::string_view("\0line", 5), start_.line);
    writer_.keep_record();
    ++counts.rows_written;
  }

  flatten::Layout layout_;
  table::Settings settings_;
  objects::Members members_;
  objects::ObjectWriter writer_;
  /// If the output is JSON, and whether that had an object before this file.
  json::Printer* printer_ = nullptr;
  bool had_objects_ = false;
  std::optional<select::Matcher> records_;
  /// With the member and the current cell of each of the layout's columns.
  std::optional<flatten::AncestorColumns> ancestors_;
  std::vector<select::Id> outer_members_;
  std::vector<PaddedView> outer_cells_;
  select::SeenPaths seen_;
  select::SeenPaths seen_in_file_;
  /// Of the current record.
  Position start_;
  std::string name_;
  std::uint64_t sampled_count_ = 0;
  bool discovers_;
  bool gives_lines_;
  bool is_in_record_ = false;
  bool has_records_ = false;
  bool has_records_in_file_ = false;
};

const JobKind kKind{"read-nested", make_job<ReadXml>};

}  // namespace
}  // namespace rowtree
