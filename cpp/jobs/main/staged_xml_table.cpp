// The tables of XML jobs in any format, through the table stages if the options ask for any.
// Speed: warm
#include <algorithm>
#include <utility>

#include "formats/json/row_writer.h"
#include "formats/objects/frame_writer.h"
#include "formats/objects/row_frame_sink.h"
#include "jobs/table_settings.h"
#include "jobs/xml/xml_to_tables.h"

namespace rowtree {
namespace {

enum class Format : std::uint8_t { csv, row_frames, json_lines, objects, placed_objects };

class StagedXmlTable final : public XmlTable {
 public:
  StagedXmlTable(Parts parts, Format format, std::vector<std::uint8_t>& used_overrides);

  [[nodiscard]] int passes() const override { return reader_ ? reader_->passes() : XmlTable::passes(); }

 private:
  void match_overrides(std::span<const flatten::Column> columns, std::vector<std::uint8_t>& used);
  void open_rows() override;
  void keep_detected_types(std::vector<table::FieldSettings>& overrides) const;
  std::unique_ptr<table::RowSink> make_sink() override;
  Status write_rows() override;

  const Value& options_ = *parts_.options;
  Ports& ports_ = *parts_.ports;
  Format format_;
  /// By the columns' own headings. `names_` holds the numbered names among them.
  std::vector<table::FieldSettings> overrides_;
  std::vector<Buffer> names_;
  bool reads_numbers_ = false;
  bool has_stages_ = false;
  std::unique_ptr<table::Reader> reader_;
};

[[gnu::cold]] StagedXmlTable::StagedXmlTable(Parts parts, Format format, std::vector<std::uint8_t>& used_overrides)
    : XmlTable(std::move(parts)), format_(format) {
  match_overrides(parts_.layout->columns.all(), used_overrides);
  reads_numbers_ = options_["types"].text() == "detect" || !options_["computed"].is_null() ||
                   !options_["filter"].is_null() || !options_["optionalColumns"].is_null() ||
                   std::ranges::any_of(overrides_, [](const table::FieldSettings& field) {
                     return field.type.value_or(table::Type::text) != table::Type::text;
                   });
  // Objects need distinct keys, which the stages give.
  has_stages_ = reads_numbers_ || !overrides_.empty() || format_ >= Format::json_lines ||
                options_["includeInputFile"].boolean() || !options_["requiredColumns"].is_null();
  if (has_stages_) parts_.pass->count_lines();
}

/// A key is a heading or a path. One without positions covers all the numbered columns that come of it.
[[gnu::cold]] void StagedXmlTable::match_overrides(std::span<const flatten::Column> columns,
                                                   std::vector<std::uint8_t>& used) {
  const std::vector<table::FieldSettings> given = read_table_settings(options_, ports_).overrides;
  if (given.empty()) return;
  NameMap by_key;
  for (const table::FieldSettings& field : given) by_key.try_emplace(std::string(field.heading), by_key.size());
  const auto take = [&](const std::string& key, const std::string& heading) {
    const auto found = by_key.find(key);
    if (found == by_key.end()) return false;
    used[found->second] = 1;
    overrides_.emplace_back(given[found->second]).heading = heading;
    return true;
  };
  for (const flatten::Column& column : columns) {
    if (take(column.heading, column.heading) || column.kind > flatten::Column::Kind::record_name) continue;
    if (take(column.path_text(), column.heading)) continue;
    select::ColumnPath plain = column.path;
    std::string numbers;
    for (select::Step& step : plain.steps) {
      if (step.index > 0) numbers += concat({"[", std::exchange(step.index, 0), "]"});
    }
    const bool is_numbered = !numbers.empty() && column.heading.ends_with(numbers);
    if (numbers.empty() ||
        !(take(plain.text(), column.heading) ||
          (is_numbered && take(column.heading.substr(0, column.heading.size() - numbers.size()), column.heading))))
      continue;
    std::string_view& name = overrides_.back().name;
    if (!name.empty()) name = names_.emplace_back(concat({name, numbers})).view();
  }
  // The stages make further columns.
  const std::span<const Value> optional = options_["optionalColumns"].items();
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string_view key = given[at].heading;
    const bool is_made = options_["computed"].has(key) ||
                         (key == table::kInputFileField && options_["includeInputFile"].boolean()) ||
                         std::ranges::any_of(optional, [&](const Value& heading) { return heading.text() == key; });
    if (!is_made || used[at] != 0) continue;
    used[at] = 1;
    overrides_.push_back(given[at]);
  }
}

[[gnu::cold]] void StagedXmlTable::open_rows() {
  if (!has_stages_) return XmlTable::open_rows();
  table::Settings settings = read_table_settings(options_, ports_);
  // The options of that name are for the output. XML writes numbers with a point, unless an override says otherwise.
  settings.spelling = {.decimal_mark = reads_numbers_ ? '.' : '\0'};
  settings.overrides = overrides_;
  settings.includes_place = format_ == Format::placed_objects;
  settings.needs_doubles = format_ >= Format::json_lines;
  if (sink_ && std::exchange(settings.detects_types, false)) keep_detected_types(settings.overrides);
  reader_.reset();
  reader_ = open_table(options_, ports_, std::move(settings),
                       std::make_unique<flatten::TableRows>(*parts_.pass, parts_.number, ports_.diagnostics()));
}

/// Later files get the types that the first one gave.
[[gnu::cold]] void StagedXmlTable::keep_detected_types(std::vector<table::FieldSettings>& overrides) const {
  for (const table::Field& field : shape_.types.front().fields) {
    if (!field.is_detected) continue;
    const auto given = std::ranges::find(overrides, field.heading, &table::FieldSettings::heading);
    table::FieldSettings& kept = given == overrides.end() ? overrides.emplace_back(field.heading) : *given;
    kept.type = field.type;
    kept.spelling = field.spelling;
  }
}

[[gnu::cold]] std::unique_ptr<table::RowSink> StagedXmlTable::make_sink() {
  if (format_ == Format::csv) return XmlTable::make_sink();
  if (format_ == Format::json_lines) return std::make_unique<json::RowWriter>(out(), ports_.limits);
  if (format_ != Format::row_frames) return std::make_unique<objects::FrameWriter>(out(), ports_.limits);
  if (!parts_.name.empty()) objects::write_table_frame(out(), parts_.name);
  return std::make_unique<objects::RowFrameSink>(out());
}

Status StagedXmlTable::write_rows() {
  if (!has_stages_) return XmlTable::write_rows();
  while ((!sink_ || sink_->catch_up()) && !is_full()) {
    const Status next = reader_->next();
    if (next == Status::row) {
      sink_->write(reader_->record());
      ++rows_written_;
    } else if (next == Status::shape) {
      if (!sink_) begin_sink(reader_->shape());
    } else {
      return next == Status::paused && !is_full() ? Status::dropped : next;
    }
  }
  return Status::paused;
}

template <Format Kind, bool IsSeveral = false>
std::unique_ptr<Job> make(const Value& options, Ports& ports) {
  const XmlTable::Factory make_table = [](XmlTable::Parts parts, std::vector<std::uint8_t>& used_overrides) {
    return std::unique_ptr<XmlTable>(new StagedXmlTable(std::move(parts), Kind, used_overrides));
  };
  return make_xml_to_tables(options, ports, make_table, IsSeveral);
}

const JobKind kCsv{"xml-to-csv", make<Format::csv>};
const JobKind kRowFrames{"xml-to-frames", make<Format::row_frames>};
const JobKind kJsonLines{"read-xml", make<Format::json_lines>};
const JobKind kObjects{"read-xml-frames", make<Format::objects>};
const JobKind kWithPlaces{"read-xml-with-places", make<Format::placed_objects>};
const JobKind kCsvTables{"xml-to-tables", make<Format::csv, true>};
const JobKind kRowFrameTables{"xml-to-tables-frames", make<Format::row_frames, true>};

}  // namespace
}  // namespace rowtree
