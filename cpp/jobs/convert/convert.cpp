// convert: the tables of any files, through the stages, to any format. It makes up to three sweeps over the files:
//
//   outline  finds the tables of documents that are trees, if the options leave them open
//   survey   reads the start of each file, if several fill one table, for all its columns and their types
//   write    hands each table's records to its target
#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "jobs/convert/target.h"
#include "jobs/job.h"
#include "jobs/table_settings.h"

namespace rowtree {
namespace {

constexpr std::string_view kMappingSheet = "rowtree mapping";

/// "data/orders.csv.gz" gives "orders".
std::string_view stem_of(std::string_view file) {
  file.remove_prefix(file.find_last_of("/\\") + 1);
  if (file.ends_with(".gz")) file.remove_suffix(std::string_view(".gz").size());
  const std::size_t point = file.rfind('.');
  return point == 0 ? file : file.substr(0, point);
}

class Convert final : public Job {
 public:
  Convert(const Value& options, Ports& ports);

  [[nodiscard]] int sweeps() const override { return static_cast<int>(sweeps_.size()); }
  void begin_sweep(int sweep) override;
  void begin_file() override;
  [[nodiscard]] int passes() const override {
    return lanes_.empty() || !lanes_.front().reader ? 1 : lanes_.front().reader->passes();
  }
  Status run() override;
  void undo_file() override;
  void write_failed_file() override;
  void end_sweep() override;

 private:
  enum class Sweep : std::uint8_t { outline, survey, write };

  /// One table of the current file.
  struct Lane {
    Target* target = nullptr;
    std::unique_ptr<table::Reader> reader;
    bool has_ended = false;
  };

  [[nodiscard]] bool is_tree() const { return format_ != nullptr && format_->open_trees != nullptr; }
  [[nodiscard]] Reading reading(std::string_view table = {}) const {
    return {options_, ports_, ports_.input, diagnostics(), table};
  }
  /// What a survey finds is said when the file is written.
  [[nodiscard]] Diagnostics diagnostics() const {
    return sweep_ == Sweep::write ? ports_.diagnostics() : ports_.diagnostics().for_repeat();
  }

  Target& target_named(std::string_view name, const Value& options);
  void add_lane(std::string_view table, const Value& options);
  Status list_lanes();
  void open_lane(std::size_t number);
  Status read_lanes();
  void end_lane();
  void compare_currencies();
  Status survey(Lane& lane);
  void note_if_unrelated(const table::Shape& shape);
  void check_named_columns() const;
  void add_mapping_sheet();

  const Value& options_;
  Ports& ports_;
  const OutputFormat& output_;
  const bool is_many_ = ports_.input.source().is_one_of_many;
  const bool takes_all_sheets_ = options_["sheet"].text() == "all";
  /// Each file or sheet of rows is a table of its own name.
  const bool takes_all_tables_ = options_["tables"].text() == "all";
  std::unique_ptr<table::TreeReader> trees_;
  std::vector<Sweep> sweeps_;
  Sweep sweep_ = Sweep::write;

  std::shared_ptr<void> shared_by_sinks_;
  std::vector<std::unique_ptr<Target>> targets_;
  NameMap targets_by_name_;
  /// The names of all surveyed columns, with their case folded.
  NameMap surveyed_names_;
  /// The same, of the columns that stand in the files, and the first file that has none of those before it.
  NameMap own_names_;
  std::string unrelated_file_;
  bool has_met_tree_ = false;
  /// By table and column, the currency or unit that the first sheet's formats show.
  Value currencies_ = Value::object();

  // Of the current file.
  const InputFormat* format_ = nullptr;
  std::vector<std::string> sheets_;
  std::vector<Lane> lanes_;
  std::size_t current_ = 0;
  bool is_listed_ = false;
  /// A rewind sets the counts to zero, those of earlier sheets too.
  Counts counts_before_lane_;
  bool has_rewound_ = false;
};

Convert::Convert(const Value& options, Ports& ports)
    : options_(options), ports_(ports), output_(output_format(options["to"].text())) {
  if (!options["hierarchy"].is_null()) {
    if (!output_.nests) fail_option("hierarchy", {"nests its records, which ", output_.name, " cannot hold"});
    if (!options["select"].is_null()) fail_option("select", {"picks the columns of a flat table, not of a hierarchy"});
  }
  // The formats of several files are known only once each is opened.
  const bool may_be_mixed = is_many_ && options["mayBeMixed"].boolean();
  const InputFormat* first = ReaderKind::find(may_be_mixed ? "xml" : ports.input.source().format);
  if (first != nullptr && first->open_trees != nullptr) trees_ = first->open_trees(reading());

  if (trees_ && trees_->needs_outline()) sweeps_.push_back(Sweep::outline);
  const bool columns_may_differ = (!trees_ || may_be_mixed) && (is_many_ || takes_all_sheets_ || takes_all_tables_);
  const bool types_may_differ = is_many_ && options["types"].text() == "detect";
  if ((columns_may_differ || types_may_differ) && !output_.keeps_files_apart) sweeps_.push_back(Sweep::survey);
  sweeps_.push_back(Sweep::write);
}

Target& Convert::target_named(std::string_view name, const Value& options) {
  const auto [entry, is_new] = targets_by_name_.try_emplace(std::string(name), targets_.size());
  if (!is_new) return *targets_[entry->second];
  const Target::Settings settings{.is_appended = is_many_ || takes_all_sheets_,
                                  .is_named = output_.is_package || options_["takesSeveral"].boolean(),
                                  .selected = options["select"].items()};
  return *targets_.emplace_back(std::make_unique<Target>(entry->first, output_, settings, ports_));
}

void Convert::begin_sweep(int sweep) {
  sweep_ = sweeps_[static_cast<std::size_t>(sweep)];
  lanes_.clear();
  if (sweep_ == Sweep::outline) return trees_->begin_outline();
  if (trees_) trees_->begin_tables(diagnostics());
  if (sweep_ == Sweep::survey) {
    targets_.clear();
    targets_by_name_.clear();
    surveyed_names_.clear();
    own_names_.clear();
    unrelated_file_.clear();
    has_met_tree_ = false;
    return;
  }
  if (targets_.empty() && trees_) {
    for (std::size_t at = 0; const std::string& name : trees_->names()) target_named(name, trees_->options_of(at++));
  }
  // A workbook needs a sheet, even if every file has failed.
  if (targets_.empty() && (options_["tables"].is_null() || output_.is_package)) target_named({}, options_);
  check_named_columns();
  if (!unrelated_file_.empty()) {
    diagnostics().warn("CSV_NO_COMMON_COLUMN", 0,
                       {excerpt(unrelated_file_),
                        " has no column in common with the files before it; if it lacks their header, add that to it"},
                       {Remedy("tables", "all", "gives each file a table of its own")});
  }
  for (const auto& target : targets_) {
    target->common().explain_types(ports_.diagnostics());
    target->open(options_, shared_by_sinks_);
  }
}

/// A column that an option names may be missing from some files, but not from all.
void Convert::check_named_columns() const {
  if (surveyed_names_.empty() || has_met_tree_) return;
  const auto check = [&](const char* option, std::string_view name) {
    if (surveyed_names_.contains(folded(name))) return;
    fail("CSV_MISSING_COLUMN", {}, {"no file has a column ", excerpt(name)},
         {Remedy(option, "must name the files' own columns")});
  };
  for (const std::string& name : options_["overrides"].keys()) check("overrides", name);
  for (const Value& name : options_["fillDown"].items()) check("fillDown", name.text());
}

void Convert::begin_file() {
  lanes_.clear();
  sheets_.clear();
  current_ = 0;
  is_listed_ = has_rewound_ = false;
  ports_.packages.keep_only(ports_.input.source());
  if (sweep_ == Sweep::write && is_many_) {
    for (const auto& target : targets_) target->begin_file();
  }
  format_ = nullptr;
  format_ = &input_format(ports_.input.source());
  has_met_tree_ |= is_tree();
  if (is_tree()) trees_->begin_file(diagnostics());
  // The first reader tells the passes. A format that must be read to list its tables is repeatable anyway.
  if (sweep_ != Sweep::outline) list_lanes();
}

void Convert::add_lane(std::string_view table, const Value& options) {
  // The targets are open by now. The file has failed in the survey, or is no longer what it was.
  if (sweep_ == Sweep::write && !targets_by_name_.contains(table)) {
    fail("SOURCE_CHANGED", {}, {"the file has gained the table ", excerpt(table), " between its two readings"});
  }
  lanes_.push_back({&target_named(table, options)});
}

Status Convert::list_lanes() {
  if (is_tree()) {
    for (const std::string& name : trees_->names()) add_lane(name, trees_->options_of(lanes_.size()));
  } else if (format_->list_tables != nullptr && (takes_all_sheets_ || (takes_all_tables_ && !options_.has("sheet")))) {
    if (const Status listed = format_->list_tables(reading(), sheets_); listed != Status::end) return listed;
    std::erase(sheets_, kMappingSheet);
    for (const std::string& sheet : sheets_) add_lane(takes_all_tables_ ? sheet : "", options_);
  } else {
    add_lane(takes_all_tables_ ? stem_of(ports_.input.source().file) : "", options_);
  }
  is_listed_ = true;
  if (!lanes_.empty()) open_lane(0);
  return Status::end;
}

void Convert::open_lane(std::size_t number) {
  ROWTREE_ASSERT(!is_tree() || trees_ != nullptr);
  const Value& options = is_tree() ? trees_->options_of(number) : options_;
  const std::string_view sheet = sheets_.empty() ? std::string_view() : sheets_[number];
  table::Settings settings = read_table_settings(options, ports_);
  if (output_.adjust != nullptr) output_.adjust(options_, settings);
  if (!options["select"].is_null()) settings.may_omit_fields = false;
  if (settings.input_file && !sheet.empty()) *settings.input_file += concat({"/", sheet});
  settings.may_lack_columns = sweep_ == Sweep::survey || !surveyed_names_.empty();

  if (ports_.report.detected.has("currencies")) diagnostics().detect("currencies", Value::array());

  Lane& lane = lanes_[number];
  table::RowStages stages;
  if (auto stage = sweep_ == Sweep::write ? lane.target->common().type_stage() : nullptr) {
    stages.push_back(std::move(stage));
  }
  add_stages(stages, options, settings, ports_);
  const bool may_reject_rows = settings.asks_for_fields() || !stages.empty() || settings.includes_place;
  auto source =
      is_tree() ? trees_->open(number, settings, may_reject_rows, diagnostics()) : format_->open_rows(reading(sheet));
  lane.reader = std::make_unique<table::Reader>(std::move(source), std::move(settings), std::move(stages),
                                                ports_.budget, diagnostics());
  counts_before_lane_ = ports_.report.counts;
}

Status Convert::run() {
  if (sweep_ == Sweep::outline) return is_tree() ? trees_->outline() : Status::end;
  if (std::exchange(has_rewound_, false)) ports_.report.counts = counts_before_lane_;
  if (const Status listed = is_listed_ ? Status::end : list_lanes(); listed != Status::end) return listed;
  const auto count_records = [&] {
    if (is_tree()) ports_.report.counts.rows_read = trees_->record_count();
  };
  try {
    const Status step = read_lanes();
    has_rewound_ = step == Status::rewind;
    count_records();
    return step;
  } catch (const Error&) {
    count_records();
    throw;
  }
}

Status Convert::read_lanes() {
  while (current_ < lanes_.size()) {
    Lane& lane = lanes_[current_];
    if (!lane.reader) open_lane(current_);
    const Status step = sweep_ == Sweep::survey ? survey(lane) : lane.target->write(*lane.reader);
    if (step == Status::end) {
      end_lane();
    } else if (step != Status::dropped) {
      return step;
    } else {
      const std::size_t waiting = is_tree() && !diagnostics().is_full() ? trees_->waiting_table() : table::kNone;
      if (waiting == table::kNone || waiting == current_) return Status::paused;
      current_ = waiting;
    }
  }
  return Status::end;
}

/// Amounts in another currency than those that they are appended to would pass for the same.
void Convert::compare_currencies() {
  const std::span own = ports_.report.detected["currencies"].items();
  if (own.empty()) return;
  const Lane& lane = lanes_[current_];
  const std::string_view sheet = sheets_.empty() ? std::string_view() : sheets_[current_];
  const std::string_view table = !takes_all_tables_ ? "" : sheet.empty() ? stem_of(ports_.input.source().file) : sheet;
  for (const table::Field& field : lane.reader->shape().types.front().fields) {
    if (!field.is_imported || field.column >= own.size() || own[field.column].is_null()) continue;
    const std::string key = concat({table, "/", folded(field.name)});
    if (!currencies_.has(key)) currencies_.add(key, own[field.column]);
    if (currencies_[key].text() == own[field.column].text()) continue;
    diagnostics().warn(
        "XLSX_MIXED_CURRENCIES", 0,
        {"the number formats of the column ", excerpt(field.name),
         " show several currencies or units, which the numbers alone lack: ", excerpt(own[field.column].text()), " in ",
         sheet.empty() ? "this file" : "the sheet " + excerpt(sheet), ", and ", excerpt(currencies_[key].text()),
         " in an earlier one"},
        {Remedy("keepCurrencies", true, "reads each amount as text with its currency")});
  }
}

void Convert::end_lane() {
  if (sweep_ == Sweep::write && (is_many_ || takes_all_sheets_) && !output_.keeps_files_apart) compare_currencies();
  lanes_[current_].has_ended = true;
  if (!is_tree()) {
    // The sink may still view the shape of the last one.
    if (++current_ < lanes_.size()) lanes_[current_ - 1].reader.reset();
    return;
  }
  // A table without a row in this document needs a reader only if its columns are not known yet.
  const auto has_work = [&](const Lane& lane) {
    const bool is_known = sweep_ == Sweep::survey ? !lane.target->common().is_empty() : lane.target->has_begun();
    return !lane.has_ended && (lane.reader || !is_known);
  };
  current_ = static_cast<std::size_t>(std::ranges::find_if(lanes_, has_work) - lanes_.begin());
}

Status Convert::survey(Lane& lane) {
  for (;;) {
    const Status next = lane.reader->next();
    if (next == Status::row || next == Status::dropped) continue;
    if (next != Status::shape) return next == Status::paused ? Status::dropped : next;
    const table::Shape& shape = lane.reader->shape();
    lane.target->common().add(shape);
    if (is_many_ && !is_tree() && !takes_all_tables_ && !takes_all_sheets_) note_if_unrelated(shape);
    for (const table::RecordType& type : shape.types) {
      for (const table::Field& field : type.fields) {
        for (const std::string* name : {&field.heading, &field.name}) surveyed_names_.try_emplace(folded(*name));
      }
    }
    // The rows of a document's other tables may lie anywhere.
    if (!is_tree() || lanes_.size() == 1) return Status::end;
  }
}

/// Such a file would only add columns beside the others, and may have lost its first row to their names.
void Convert::note_if_unrelated(const table::Shape& shape) {
  if (shape.types.size() != 1) return;
  std::vector<std::string> names;
  for (const table::Field& field : shape.types.front().fields) {
    // Related tables all have _id and _parent.
    if (field.column != table::kNone && !field.is_computed && !has_word("_id _parent _order _empty", field.name))
      names.push_back(folded(field.name));
  }
  const auto is_known = [&](const std::string& name) { return own_names_.contains(name); };
  if (unrelated_file_.empty() && !own_names_.empty() && !names.empty() && std::ranges::none_of(names, is_known))
    unrelated_file_ = ports_.input.source().file;
  for (const std::string& name : names) own_names_.try_emplace(name);
}

void Convert::undo_file() {
  if (sweep_ != Sweep::write) return;
  if (is_tree()) trees_->undo_file();
  for (const auto& target : targets_) target->undo_file();
}

void Convert::write_failed_file() {
  if (!targets_.empty()) targets_.front()->write_failed_file();
}

/// In a workbook the mapping is a sheet, because every spreadsheet program keeps that when it saves.
void Convert::add_mapping_sheet() {
  // A cell holds 32,767 UTF-16 units.
  constexpr std::size_t kCellBytes = 16'000;
  Buffer json;
  ports_.report.extras["mapping"].write_json(json);
  std::vector<PaddedView> cells;
  for (PaddedView rest = json.view(); !rest.empty();) {
    const std::size_t size = utf8::prefix(rest, kCellBytes).size();
    cells.push_back(rest.slice(0, size));
    rest.remove_prefix(size);
  }
  Target& sheet = target_named(kMappingSheet, {});
  sheet.open(options_, shared_by_sinks_);
  sheet.write_texts("Leave this sheet as it is: it says how the other sheets become XML again", cells);
}

void Convert::end_sweep() {
  if (sweep_ != Sweep::write) return;
  if (trees_ && (has_met_tree_ || !options_["mayBeMixed"].boolean())) {
    std::vector<std::uint64_t> rows;
    for (const std::string& name : trees_->names()) {
      const auto found = targets_by_name_.find(name);
      rows.push_back(found == targets_by_name_.end() ? 0 : targets_[found->second]->rows_written());
    }
    trees_->finish(rows);
  }
  const bool has_mapping = ports_.report.extras.has("mapping");
  if (output_.is_package && has_mapping && options_["includeMapping"].boolean()) add_mapping_sheet();
  for (const auto& target : targets_) target->finish();
}

const JobKind kKind{"convert", make_job<Convert>};

}  // namespace
}  // namespace rowtree
