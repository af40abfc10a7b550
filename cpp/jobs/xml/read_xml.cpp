// The nested objects of readXml. A first sweep finds the record and the arrays, and another may sample for types.
// Speed: warm
#include <optional>
#include <span>

#include "from_xml/flatten/column_finder.h"
#include "from_xml/objects/object_writer.h"
#include "jobs/table_settings.h"
#include "jobs/xml/xml_job.h"

namespace rowtree {
namespace {

class ReadXml final : public XmlJob {
 public:
  [[gnu::cold]] ReadXml(const Value& options, Ports& ports, bool gives_lines)
      : XmlJob(options, ports),
        layout_(read_layout(options, ports.limits)),
        settings_(read_table_settings(options, ports)),
        members_(prefixes_, document_.reader(), ports.limits),
        writer_(document_, members_, ports.output, ports.limits),
        discovers_(layout_.record_paths.empty() || options["arrays"].is_null()),
        gives_lines_(gives_lines) {
    for (const Value& path : options["arrays"].items()) members_.add_array(read_plain_path(path.text(), "arrays"));
    for (const table::FieldSettings& field : settings_.overrides) {
      if (field.is_required || field.null_values)
        fail_option("overrides", {"can require a value, or list null values, only for columns"},
                    {Remedy("columns", "makes the objects flat")});
      members_.rule_at(read_plain_path(field.heading, "overrides")).field = &field;
    }
  }

  [[nodiscard]] int sweeps() const override { return 1 + (discovers_ ? 1 : 0) + (settings_.detects_types ? 1 : 0); }

  [[gnu::cold]] void begin_sweep(int sweep) override {
    if (sweep == 0 && discovers_) return begin_discovery(std::span(&layout_, 1));
    if (discovery_ && discovery_->outline().has_documents()) learn_shape();
    discovery_.reset();
    records_.emplace(document_.matcher_of(layout_.record_paths));
    members_.set_sampling(sweep + 1 < sweeps());
    sampled_count_ = 0;
  }

  void begin_file() override {
    if (discovery_) return begin_file_to_discover();
    document_.restart(members_.is_sampling() ? ports_.diagnostics().for_repeat() : ports_.diagnostics());
    records_->restart();
    is_in_record_ = false;
  }

  Status run() override {
    if (discovery_) return discover();
    try {
      const Status step = write_records();
      writer_.flush();
      return step;
    } catch (const Error&) {
      writer_.flush();
      throw;
    }
  }

  void undo_file() override { members_.forget_sent(); }

  [[gnu::cold]] void end_sweep() override {
    if (discovery_ || members_.is_sampling()) return;
    const Diagnostics diagnostics = ports_.diagnostics();
    diagnostics.publish("namespaces", prefixes_.bindings());
    seen_.warn_unmatched(layout_.record_paths, *records_, diagnostics, true);
    if (!has_records_) return;
    // Only what lies outside the records is listed.
    document_.warn_unmatched(seen_, diagnostics);
    for (const table::FieldSettings& field : settings_.overrides) {
      if (!members_.rule_at(read_plain_path(field.heading, "overrides")).has_matched)
        warn_of_override(field.heading, diagnostics);
    }
    if (!writer_.has_dropped_attributes()) return;
    diagnostics.warn("XML_MARKUP_LEFT_OUT", 0,
                     {"mixed content gives only its text, without the attributes of the elements in it"},
                     {Remedy("columns", "can name them")});
  }

 private:
  static select::ColumnPath read_plain_path(std::string_view text, std::string_view option) {
    select::ColumnPath path = select::parse_source_path(text, option);
    if (path.leaves_record() || text.contains('['))
      select::refuse_path(text, option, "for nested objects it must lie in the record, and have no brackets");
    return path;
  }

  [[gnu::cold]] void learn_shape() {
    const flatten::Roles roles = discovery_->find_records(layout_, prefixes_, ports_.diagnostics());
    report_record(layout_);
    flatten::Columns paths(ports_.limits);
    flatten::find_columns(discovery_->outline(), roles, flatten::Wanted::mixed, prefixes_, paths);
    for (const flatten::Column& mixed : paths.all()) members_.rule_at(mixed.path).is_mixed = true;
    if (!options_["arrays"].is_null()) return;
    paths = flatten::Columns(ports_.limits);
    flatten::find_columns(discovery_->outline(), roles, flatten::Wanted::repeated, prefixes_, paths);
    for (const flatten::Column& repeated : paths.all()) members_.add_array(repeated.path);
    ports_.diagnostics().detect("arrays", members_.arrays());
  }

  Status write_records() {
    xml::Reader& reader = document_.reader();
    while (!ports_.should_pause()) {
      if (is_in_record_) {
        if (!writer_.read_record()) return Status::need_input;
        end_record();
      }
      if (members_.is_sampling() && sampled_count_ >= settings_.sample_rows) return Status::end;
      const xml::Event event = document_.next();
      if (event == xml::Event::need_input) return Status::need_input;
      if (event == xml::Event::done) return Status::end;
      if (event == xml::Event::end) records_->leave();
      if (event != xml::Event::start) continue;
      is_in_record_ = !records_->enter(reader).empty();
      if (!is_in_record_ || !has_records_) seen_.add(reader, is_in_record_);
      if (!is_in_record_) continue;
      has_records_ = true;
      if (needs_lines()) start_ = reader.open_position(reader.depth() - 1);
      if (layout_.includes_record_name) name_ = reader.name().local();
      writer_.begin_record();
    }
    return Status::paused;
  }

  /// Counting lines takes time, and is needed only where a record can be invalid.
  [[nodiscard]] bool needs_lines() const {
    return gives_lines_ || settings_.detects_types || !settings_.overrides.empty();
  }

  void end_record() {
    is_in_record_ = false;
    records_->leave();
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
  std::optional<select::Matcher> records_;
  select::SeenPaths seen_;
  /// Of the current record.
  Position start_;
  std::string name_;
  std::uint64_t sampled_count_ = 0;
  bool discovers_;
  bool gives_lines_;
  bool is_in_record_ = false;
  bool has_records_ = false;
};

template <bool GivesLines>
std::unique_ptr<Job> make(const Value& options, Ports& ports) {
  return std::make_unique<ReadXml>(options, ports, GivesLines);
}

const JobKind kNested{"read-xml-nested", make<false>};
const JobKind kWithPlaces{"read-xml-nested-with-places", make<true>};

}  // namespace
}  // namespace rowtree
