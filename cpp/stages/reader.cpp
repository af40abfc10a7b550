// The reader goes through these stages, and can stop for more input in any of them:
//
//   header   titles and header rows (data_rows.h)
//   sample   rows that settle record types, widths and field types (shape_finder.h). They are held and replayed
//            or, if they are many, read again in a second pass
//   flat, ordered   each row is checked, converted (values.h) and handed on
//   gather, tree    a keyed hierarchy's rows are linked and held (keyed_tree.h), and handed on once the file ends
// Speed: warm
#include "stages/reader.h"

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"
#include "layout/data_rows.h"
#include "layout/sketch.h"
#include "stages/blank_cells.h"
#include "stages/keyed_tree.h"
#include "stages/percentages.h"
#include "stages/shape_finder.h"
#include "stages/values.h"

namespace rowtree::table {
namespace {

constexpr std::uint64_t kMostPreviewedRows = 10'000;
/// Past this, reading the sample again is cheaper than holding it.
constexpr std::size_t kMostHeldSample = std::size_t{4} << 20;

bool has_null_values(std::span<const FieldSettings> fields) {
  return std::ranges::any_of(fields, [](const FieldSettings& field) { return field.null_values.has_value(); });
}

RowStages with_blank_cells(RowStages stages, const Settings& settings) {
  bool is_needed = !settings.null_values.empty() || !settings.fill_down.empty() ||
                   has_null_values(settings.overrides) || (settings.fields && has_null_values(*settings.fields));
  for (std::size_t i = 0; settings.hierarchy && i < settings.hierarchy->types.size(); ++i) {
    const FieldList& fields = settings.hierarchy->types[i].fields;
    is_needed = is_needed || (fields && has_null_values(*fields));
  }
  if (is_needed) stages.insert(stages.begin(), std::make_unique<BlankCells>());
  if (Percentages::is_needed(settings)) stages.insert(stages.begin(), std::make_unique<Percentages>());
  return stages;
}

}  // namespace

class Reader::Stages {
 public:
  Stages(std::unique_ptr<RowSource> source, Settings settings, RowStages stages, Budget& budget,
         Diagnostics diagnostics)
      : source_(std::move(source)),
        settings_(std::move(settings)),
        row_stages_(with_blank_cells(std::move(stages), settings_)),
        budget_(&budget),
        diagnostics_(diagnostics),
        samples_all_(ShapeFinder::wants_every_row(settings_, row_stages_)),
        rows_(*source_, settings_, budget, diagnostics) {
    if (settings_.may_omit_fields) source_->keep_as_written();
    if (settings_.asks_for_fields() || !row_stages_.empty()) settings_.may_omit_fields = false;
  }

  /// Rows that need no fields pass by the shortest way: for the cells layout, all the rest would cost a fifth.
  ROWTREE_INLINE Status next() {
    if (!passes_rows_) return settings_.inspects() ? next_in_preview() : next_with_care();
    const Status read = rows_.next();
    const Row& row = rows_.row();
    if (read != Status::row || row.malformed_cell != 0 || !row.types.empty()) return next_after(read);
    ++diagnostics_.counts().rows_read;
    record_ = {.values = row.cells, .filled = row.cells.size(), .most_bytes = row.most_bytes, .row = &row};
    return Status::row;
  }

  ROWTREE_APART Status next_with_care() {
    for (;;) {
      // Nothing is given for a row that is dropped or held.
      if (const std::optional<Status> next = stage_ == Stage::flat ? read_row() : advance()) return *next;
      if (std::exchange(has_dropped_, false) && settings_.shows_dropped_rows) return Status::dropped;
      if (diagnostics_.is_full()) return Status::paused;
    }
  }

  ROWTREE_APART Status next_after(Status read) {
    if (const std::optional<Status> next = take(read)) return *next;
    return diagnostics_.is_full() ? Status::paused : next_with_care();
  }

  ROWTREE_APART Status next_in_preview() {
    const Status found = next_with_care();
    const bool is_top = found == Status::row && types()[record_.type].depth == 0;
    return is_top && top_records_++ == settings_.preview_records ? Status::end : found;
  }

  void reject(const Row& row, const Fault& fault) {
    Buffer spare;
    InvalidRows(settings_.on_invalid_row, diagnostics_).reject(fault, row.position(), text_of(row, spare));
    drop(row, Verdict::invalid);
  }

  void reject_record(const Fault& fault) {
    reject(*record_.row, fault);
    has_dropped_ = false;
    rejected_depth_ = types()[record_.type].depth;
  }

  void restart() {
    diagnostics_ = diagnostics_.for_repeat();
    rows_.restart();
    for (const auto& stage : row_stages_) stage->restart();
    begin_records();
  }

 private:
  friend Reader;
  enum class Stage : std::uint8_t { header, sample, announce, flat, ordered, gather, tree, ended };

  [[nodiscard]] const std::vector<RecordType>& types() const { return finder_->shape().types; }

  void drop(const Row& row, Verdict verdict) {
    record_ = {.type = record_.type, .row = &row};
    verdict_ = verdict;
    has_dropped_ = true;
    if (verdict == Verdict::left_out) ++diagnostics_.counts().rows_left_out;
  }

  ROWTREE_APART std::optional<Status> advance() {
    switch (stage_) {
      case Stage::header:
        if (const Status read = rows_.read_header(); read != Status::row) return read;
        begin_sample();
        return {};
      case Stage::sample:
        return sample();
      case Stage::announce:
        begin_records();
        return Status::shape;
      case Stage::tree:
        return next_in_tree();
      case Stage::ended:
        return Status::end;
      default:
        return read_row();
    }
  }

  void begin_sample() {
    const bool widens =
        source_->is_ragged() || settings_.appends_tables ||
        (settings_.unnamed_columns == Side::last && settings_.is_ragged != false && !settings_.hierarchy);
    if (widens) settings_.is_ragged = true;
    if (source_->headings()) settings_.may_omit_fields = false;
    finder_.emplace(settings_, rows_.header(), row_stages_, widens, diagnostics_);
    if (!samples_all_) rows_.hold();
    stage_ = Stage::sample;
  }

  ROWTREE_APART std::optional<Status> sample() {
    // What the shape wants is known once it has seen a row, which a table without headings needs for its fields.
    while (samples_all_ || (rows_sampled_ < settings_.sample_rows && (rows_sampled_ > 1 || finder_->wants_sample()))) {
      const Status read = rows_.next();
      if (read == Status::end) break;
      if (read != Status::row) return read;
      finder_->sample(rows_.row());
      ++rows_sampled_;
      if (rows_.held_bytes() > kMostHeldSample && source_->restarts_freely()) {
        rows_.stop_holding();
        reads_again_ = true;
      }
      if (diagnostics_.is_full()) return Status::paused;
    }
    finder_->close();
    for (std::size_t type = 0; type < types().size(); ++type) {
      values_.emplace_back(finder_->shape(), type, settings_, *source_, row_stages_);
    }
    stage_ = Stage::announce;
    if (samples_all_ || reads_again_) {
      rows_.restart();
      return Status::rewind;
    }
    rows_.replay();
    return {};
  }

  ROWTREE_APART void begin_records() {
    stage_ = settings_.hierarchy ? Stage::ordered : Stage::flat;
    passes_rows_ = settings_.may_omit_fields && !settings_.shows_dropped_rows && !settings_.inspects();
    open_types_.clear();
    rejected_depth_ = kNone;
    follows_unknown_type_ = false;
    needs_care_ = !settings_.may_omit_fields && (types().front().width == 0 || !finder_->spacers().empty());
    if (settings_.inspects()) last_row_ = kMostPreviewedRows;
    if (!settings_.hierarchy || !settings_.hierarchy->is_keyed) return;
    const std::string problem = KeyedTree::key_problem(types());
    if (problem.empty()) {
      tree_.emplace(types(), *budget_);
      stage_ = Stage::gather;
    } else if (settings_.inspects()) {
      diagnostics_.warn("OPTION_INVALID", 0, {"the preview is nested by order, since ", problem});
    } else {
      fail_option("hierarchy", {"is keyed, and ", problem});
    }
  }

  ROWTREE_INLINE std::optional<Status> read_row() {
    return take(diagnostics_.counts().rows_read == last_row_ ? Status::end : rows_.next());
  }

  ROWTREE_INLINE std::optional<Status> take(Status read) {
    if (read != Status::row) return read == Status::end ? end_of_rows() : read;
    ++diagnostics_.counts().rows_read;
    const Row& row = rows_.row();
    if (stage_ != Stage::flat) return stage_ == Stage::ordered ? take_ordered(row) : take_keyed(row);
    if (needs_care_ && !fits_columns(row)) return {};
    return convert(0, row) ? Status::row : drop_unconverted();
  }

  /// Settles the width of a table without a header, and rejects a row with a value in a column that was left out.
  ROWTREE_APART bool fits_columns(const Row& row) {
    if (types().front().width == 0) finder_->type_of(row);
    const std::span spacers = finder_->spacers();
    needs_care_ = types().front().width == 0 || !spacers.empty();
    const auto filled = std::ranges::find_if(
        spacers, [&](std::size_t column) { return column < row.cells.size() && !trimmed(row.cells[column]).empty(); });
    if (filled == spacers.end()) return true;
    const std::string place = source_->place(row.line, *filled);
    reject(row, {.code = "CSV_ROW_WIDTH",
                 .cause = concat({place.empty() ? concat({"cell ", *filled + 1}) : place,
                                  " lies in a column that was left out for being empty"}),
                 .remedies = {Remedy("sampleRows", "all", "looks at every row first")}});
    return false;
  }

  ROWTREE_APART std::optional<Status> end_of_rows() {
    if (stage_ == Stage::gather) {
      for (const auto& stage : row_stages_) stage->restart();
    }
    stage_ = stage_ == Stage::gather ? Stage::tree : Stage::ended;
    return {};
  }

  /// Makes the row the current record, if it is valid.
  ROWTREE_INLINE bool convert(std::size_t type, const Row& row) {
    record_.type = type;
    record_.row = &row;
    verdict_ = row.malformed_cell != 0 ? Verdict::invalid : values_[type].read(row, record_, fault_);
    return verdict_ == Verdict::kept;
  }

  ROWTREE_APART std::optional<Status> drop_unconverted() {
    const Row& row = *record_.row;
    if (verdict_ == Verdict::left_out) {
      drop(row, verdict_);
      return {};
    }
    if (row.malformed_cell != 0) fault_ = source_->describe_malformed(row);
    if (fault_.issues.empty() && last_line_of(row) > row.line) blame_quote(row);
    if (stage_ == Stage::flat && fault_.issues.empty() && row.malformed_cell == 0)
      rows_.explain_width(row, types().front().width, fault_);
    reject(row, fault_);
    return {};
  }

  /// A row of the wrong shape that spans lines may be many good rows behind one stray quote.
  ROWTREE_COLD void blame_quote(const Row& row) {
    fault_.cause += concat({"; a quote makes one row of the lines up to ", last_line_of(row)});
    fault_.remedies.insert(row.malformed_cell != 0 ? fault_.remedies.begin() : fault_.remedies.end(),
                           Remedy("multilineCells", false, "confines a stray quote to its own line"));
    if (settings_.on_invalid_row != OnInvalidRow::drop) return;
    diagnostics_.warn(fault_.code, row.line, {"dropped the row: ", fault_.cause}, fault_.remedies);
  }

  void reject_descendant(const Row& row) {
    reject(row, {.code = "CSV_PARENT_REJECTED", .cause = "the row belongs under a row that was rejected"});
  }

  /// A row without its place ends the job, since what follows would be misplaced too. Inspection only notes it.
  void fail_link(const Row& row, const Fault& fault) {
    if (!settings_.inspects()) fail(fault.code, row.position(), {fault.cause});
    reject(row, fault);
  }

  /// Rejects the row if it has none.
  std::size_t type_of(const Row& row) {
    const std::size_t type = finder_->type_of(row);
    if (type != kNone) return type;
    Fault fault{.code = "CSV_UNKNOWN_RECORD_TYPE",
                .cause = concat({"the record type ", excerpt(finder_->type_value(row)), " is not known"}),
                .remedies = {Remedy("hierarchy.recordTypes", "lists the types")}};
    Sketch sketch;
    if (diagnostics_.counts().rows_read == 1) sketch.describe(row);
    if (sketch.filled > 0 && (sketch.is_lone() || sketch.values == 0)) {
      fault.remedies.insert(fault.remedies.begin(),
                            Remedy("dataStartLine", last_line_of(row) + 1, "skips a title or a header"));
    }
    reject(row, row.malformed_cell != 0 ? source_->describe_malformed(row) : fault);
    return kNone;
  }

  /// Hands on a row that has its place in the tree, unless it is invalid or lies under a rejected one.
  std::optional<Status> take_placed(std::size_t type, const Row& row) {
    const std::size_t depth = types()[type].depth;
    if (rejected_depth_ != kNone && depth > rejected_depth_) {
      if (is_under_left_out_) {
        drop(row, Verdict::left_out);
      } else {
        reject_descendant(row);
      }
      return {};
    }
    rejected_depth_ = kNone;
    is_under_left_out_ = false;
    if (convert(type, row)) return Status::row;
    rejected_depth_ = depth;
    is_under_left_out_ = verdict_ == Verdict::left_out;
    return drop_unconverted();
  }

  ROWTREE_APART std::optional<Status> take_ordered(const Row& row) {
    const std::size_t index = type_of(row);
    if (index == kNone) {
      open_types_.clear();
      follows_unknown_type_ = true;
      return {};
    }
    const RecordType& type = types()[index];
    if (type.depth == 0) follows_unknown_type_ = false;
    if (follows_unknown_type_) {
      reject(row,
             {.code = "CSV_PARENT_REJECTED", .cause = "a row of unknown type closed the record that it belongs to"});
      return {};
    }
    if (type.depth > open_types_.size() || (type.depth > 0 && open_types_[type.depth - 1] != type.parent)) {
      const std::string place =
          open_types_.empty() ? "come first" : concat({"follow ", excerpt(types()[open_types_.back()].name)});
      fail_link(row, {.code = "CSV_ORPHAN_ROW",
                      .cause = concat({"a ", excerpt(type.name), " row cannot ", place, ": it belongs under ",
                                       excerpt(types()[type.parent].name)})});
      return {};
    }
    while (open_types_.size() > type.depth) open_types_.pop_back();
    open_types_.push_back(index);
    return take_placed(index, row);
  }

  ROWTREE_APART std::optional<Status> take_keyed(const Row& row) {
    const std::size_t type = type_of(row);
    if (type == kNone) return {};
    // A row that a stage leaves out keeps its place, so that its descendants go with it when the tree is read.
    const bool is_valid = convert(type, row) || verdict_ == Verdict::left_out;
    if (!is_valid) drop_unconverted();
    const KeyedTree::Link link = tree_->add(type, row, is_valid);
    if (!is_valid || link == KeyedTree::Link::linked) return {};
    if (link == KeyedTree::Link::under_rejected) {
      reject_descendant(row);
    } else {
      fail_link(row, {.code = link == KeyedTree::Link::orphan ? "CSV_ORPHAN_ROW" : "CSV_DUPLICATE_KEY",
                      .cause = tree_->describe(link, type, row)});
    }
    return {};
  }

  ROWTREE_APART std::optional<Status> next_in_tree() {
    if (const Row* row = tree_->next()) return take_placed(finder_->type_of(*row), *row);
    tree_.reset();
    stage_ = Stage::ended;
    return {};
  }

  std::unique_ptr<RowSource> source_;
  Settings settings_;
  RowStages row_stages_;
  Budget* budget_;
  Diagnostics diagnostics_;
  bool samples_all_;
  bool reads_again_ = false;
  bool passes_rows_ = false;
  Stage stage_ = Stage::header;
  DataRows rows_;
  std::optional<ShapeFinder> finder_;
  std::uint64_t rows_sampled_ = 0;
  std::uint64_t last_row_ = UINT64_MAX;
  /// One for each record type.
  std::vector<Values> values_;
  Record record_;
  Verdict verdict_ = Verdict::kept;
  Fault fault_;
  bool has_dropped_ = false;
  std::uint64_t top_records_ = 0;
  bool needs_care_ = false;

  /// The types of the latest row and its ancestors, from the top.
  std::vector<std::size_t> open_types_;
  std::size_t rejected_depth_ = kNone;
  bool is_under_left_out_ = false;
  bool follows_unknown_type_ = false;
  std::optional<KeyedTree> tree_;
};

Reader::Reader(std::unique_ptr<RowSource> source, Settings settings, RowStages stages, Budget& budget,
               Diagnostics diagnostics)
    : stages_(
          std::make_unique<Stages>(std::move(source), std::move(settings), std::move(stages), budget, diagnostics)) {}
Reader::~Reader() = default;

int Reader::passes() const { return stages_->source_->passes() + (stages_->samples_all_ ? 1 : 0); }
Status Reader::next() { return stages_->next(); }
const Record& Reader::record() const { return stages_->record_; }
const Shape& Reader::shape() const {
  ROWTREE_ASSERT(stages_->finder_.has_value());
  return stages_->finder_->shape();
}
Verdict Reader::verdict() const { return stages_->verdict_; }
void Reader::reject(const Fault& fault) { stages_->reject_record(fault); }
void Reader::restart() { stages_->restart(); }

}  // namespace rowtree::table
