// The reader goes through these stages, and can stop for more input in any of them:
//
//   header   titles and header rows (data_rows.h)
//   sample   rows that settle record types, widths and field types (shape.h). They are held and replayed or, if the
//            whole file is needed, read again in a second pass
//   flat, ordered   each row is checked, converted (values.h) and handed on
//   gather, tree    a keyed hierarchy's rows are linked and held (keyed_tree.h), and handed on once the file ends
// Speed: warm
#include "table/reader.h"

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/invalid_rows.h"
#include "csv/reader.h"
#include "table/data_rows.h"
#include "table/keyed_tree.h"
#include "table/row_signs.h"
#include "table/shape.h"
#include "table/stray_headings.h"
#include "table/values.h"

namespace rowtree::table {
namespace {

constexpr std::uint64_t kMostPreviewedRows = 10'000;

}  // namespace

class Reader::Stages {
 public:
  Stages(Context& context, Needs needs)
      : context_(context),
        needs_(needs),
        surveys_(ShapeFinder::wants_every_row(context.options, needs)),
        rows_(context),
        invalid_rows_(context.options, context.report) {
    if (surveys_) rows_.mute_pass();
  }

  Next next() {
    for (;;) {
      // Nothing is given for a row that is rejected or held.
      if (const std::optional<Next> next = stage_ == Stage::flat ? read_row() : advance()) return *next;
      if (context_.should_pause()) return Next::paused;
    }
  }

  void reject(const csv::Row& row, const Fault& fault) {
    invalid_rows_.reject({.code = fault.code,
                          .position = row.position(),
                          .text = row.text,
                          .reason = fault.reason,
                          .has_bad_date = fault.has_bad_date});
  }

  void reject_record(const Fault& fault) {
    reject(*record_.row, fault);
    rejected_depth_ = shape_->types()[record_.type].depth;
  }

  void restart() {
    rows_.restart();
    begin_records();
  }

 private:
  friend Reader;
  enum class Stage : std::uint8_t { header, sample, announce, flat, ordered, gather, tree, ended };

  [[gnu::noinline]] std::optional<Next> advance() {
    switch (stage_) {
      case Stage::header:
        if (!rows_.read_header()) return Next::need_input;
        shape_.emplace(context_, rows_.header(), needs_);
        stray_headings_.begin(context_, rows_.header());
        if (!surveys_) rows_.hold();
        stage_ = Stage::sample;
        return {};
      case Stage::sample:
        return sample();
      case Stage::announce:
        begin_records();
        return Next::shape;
      case Stage::tree:
        return next_in_tree();
      case Stage::ended:
        return Next::end;
      default:
        return read_row();
    }
  }

  [[gnu::noinline]] std::optional<Next> sample() {
    // What the shape wants is known once it has seen a row, which a table without headings needs for its fields.
    while (surveys_ || (rows_sampled_ < shape_->sample_rows() && (rows_sampled_ > 1 || shape_->wants_sample()))) {
      const csv::Read read = rows_.next();
      if (read == csv::Read::need_input) return Next::need_input;
      if (read == csv::Read::end) break;
      shape_->sample(rows_.row());
      ++rows_sampled_;
      if (context_.should_pause()) return Next::paused;
    }
    shape_->close();
    for (const RecordType& type : shape_->types()) values_.emplace_back(context_, type, needs_);
    stage_ = Stage::announce;
    if (surveys_) {
      rows_.restart();
      return Next::rewind;
    }
    rows_.replay();
    return {};
  }

  [[gnu::noinline]] void begin_records() {
    const std::string_view style = context_.options["hierarchy"]["style"].text();
    stage_ = style.empty() ? Stage::flat : Stage::ordered;
    open_types_.clear();
    rejected_depth_ = kNone;
    follows_unknown_type_ = false;
    total_line_ = 0;
    if (needs_.inspection) last_row_ = kMostPreviewedRows;
    if (style != "keyed") return;
    const std::string problem = KeyedTree::key_problem(shape_->types());
    if (problem.empty()) {
      tree_.emplace(context_, shape_->types());
      stage_ = Stage::gather;
    } else if (needs_.inspection) {
      context_.report.warn("OPTION_INVALID", 0, {"the preview is nested by order, since ", problem});
    } else {
      fail("OPTION_INVALID", {}, {"in the recordTypes of a keyed `hierarchy`, ", problem});
    }
  }

  [[gnu::always_inline]] std::optional<Next> read_row() {
    std::uint64_t& rows_read = context_.report.counts.rows_read;
    const csv::Read read = rows_read == last_row_ ? csv::Read::end : rows_.next();
    if (read == csv::Read::need_input) return Next::need_input;
    if (read == csv::Read::end) return end_of_rows();
    ++rows_read;
    const csv::Row& row = rows_.row();
    if (stage_ != Stage::flat) return stage_ == Stage::ordered ? take_ordered(row) : take_keyed(row);
    if (shape_->types().front().width == 0) shape_->type_of(row);
    const bool is_total = looks_like_total(row);
    // A note may follow the total.
    if (total_line_ != 0 && (row.cells.size() == 1 || has_more_than_first_cell(row))) total_line_ = 0;
    if (!convert(0, row)) {
      if (is_total) fault_.reason += "; it looks like a total row, which `footerRows` leaves out";
      reject_unconverted(row);
      return {};
    }
    if (is_total) total_line_ = row.line;
    stray_headings_.see(row);
    return Next::record;
  }

  [[gnu::noinline]] std::optional<Next> end_of_rows() {
    stray_headings_.judge_first_row();
    if (total_line_ != 0) {
      context_.report.warn(
          "CSV_TOTAL_ROW", total_line_,
          {"the file ends with what looks like a total row, which was read as data; `footerRows` leaves it out"});
    }
    stage_ = stage_ == Stage::gather ? Stage::tree : Stage::ended;
    return {};
  }

  /// Makes the row the current record, if it is valid.
  [[gnu::always_inline]] bool convert(std::size_t type, const csv::Row& row) {
    Values& values = values_[type];
    if (row.malformed_cell != 0 || !values.read(row, fault_)) return false;
    record_ = {.type = type,
               .values = values.values(),
               .filled = values.filled(),
               .most_bytes = values.most_bytes(),
               .row = &row};
    return true;
  }

  void reject_unconverted(const csv::Row& row) {
    if (row.malformed_cell != 0) {
      csv::reject_malformed(row, invalid_rows_);
    } else {
      reject(row, fault_);
    }
  }

  void reject_descendant(const csv::Row& row) {
    reject(row, {.code = "CSV_PARENT_REJECTED", .reason = "the row belongs under a row that was rejected"});
  }

  /// A row without its place ends the job, since what follows would be misplaced too. Inspection only notes it.
  void fail_link(const csv::Row& row, const Fault& fault) {
    if (!needs_.inspection) fail(fault.code, row.position(), {fault.reason});
    reject(row, fault);
  }

  /// Rejects the row if it has none.
  std::size_t type_of(const csv::Row& row) {
    const std::size_t type = shape_->type_of(row);
    if (type != kNone) return type;
    fault_ = {.code = "CSV_UNKNOWN_RECORD_TYPE",
              .reason = concat({"the record type ", excerpt(shape_->type_value(row)), " is not one of `hierarchy`"})};
    reject_unconverted(row);
    return kNone;
  }

  /// Hands on a row that has its place in the tree, unless it is invalid or lies under a rejected one.
  std::optional<Next> take_placed(std::size_t type, const csv::Row& row) {
    const std::size_t depth = shape_->types()[type].depth;
    if (rejected_depth_ != kNone && depth > rejected_depth_) {
      reject_descendant(row);
      return {};
    }
    rejected_depth_ = kNone;
    if (convert(type, row)) return Next::record;
    rejected_depth_ = depth;
    reject_unconverted(row);
    return {};
  }

  [[gnu::noinline]] std::optional<Next> take_ordered(const csv::Row& row) {
    const std::size_t index = type_of(row);
    if (index == kNone) {
      open_types_.clear();
      follows_unknown_type_ = true;
      return {};
    }
    const RecordType& type = shape_->types()[index];
    if (type.depth == 0) follows_unknown_type_ = false;
    if (follows_unknown_type_) {
      reject(row,
             {.code = "CSV_PARENT_REJECTED", .reason = "a row of unknown type closed the record that it belongs to"});
      return {};
    }
    if (type.depth > open_types_.size() || (type.depth > 0 && open_types_[type.depth - 1] != type.parent)) {
      const std::string place =
          open_types_.empty() ? "come first" : concat({"follow ", excerpt(shape_->types()[open_types_.back()].name)});
      fail_link(
          row, {.code = "CSV_ORPHAN_ROW",
                .reason = concat({"a ", excerpt(type.name), " row cannot ", place, ": in `hierarchy` it belongs under ",
                                  excerpt(shape_->types()[type.parent].name)})});
      return {};
    }
    while (open_types_.size() > type.depth) open_types_.pop_back();
    open_types_.push_back(index);
    return take_placed(index, row);
  }

  [[gnu::noinline]] std::optional<Next> take_keyed(const csv::Row& row) {
    const std::size_t type = type_of(row);
    if (type == kNone) return {};
    const bool is_valid = convert(type, row);
    if (!is_valid) reject_unconverted(row);
    const KeyedTree::Link link = tree_->add(type, row, is_valid);
    if (!is_valid || link == KeyedTree::Link::linked) return {};
    if (link == KeyedTree::Link::under_rejected) {
      reject_descendant(row);
    } else {
      fail_link(row, {.code = link == KeyedTree::Link::orphan ? "CSV_ORPHAN_ROW" : "CSV_DUPLICATE_KEY",
                      .reason = tree_->describe(link, type, row)});
    }
    return {};
  }

  [[gnu::noinline]] std::optional<Next> next_in_tree() {
    if (const csv::Row* row = tree_->next()) return take_placed(shape_->type_of(*row), *row);
    tree_.reset();
    stage_ = Stage::ended;
    return {};
  }

  Context& context_;
  Needs needs_;
  bool surveys_;
  Stage stage_ = Stage::header;
  DataRows rows_;
  InvalidRows invalid_rows_;
  std::optional<ShapeFinder> shape_;
  std::uint64_t rows_sampled_ = 0;
  std::uint64_t last_row_ = UINT64_MAX;
  /// One for each record type.
  std::vector<Values> values_;
  Record record_;
  Fault fault_;
  /// Of the latest row, notes aside, if it looks like a total.
  std::uint64_t total_line_ = 0;
  StrayHeadings stray_headings_;

  /// The types of the latest row and its ancestors, from the top.
  std::vector<std::size_t> open_types_;
  std::size_t rejected_depth_ = kNone;
  bool follows_unknown_type_ = false;
  std::optional<KeyedTree> tree_;
};

Reader::Reader(Context& context, Needs needs) : stages_(std::make_unique<Stages>(context, needs)) {}
Reader::~Reader() = default;

int Reader::passes() const { return stages_->surveys_ ? 2 : 1; }
Next Reader::next() { return stages_->next(); }
const Record& Reader::record() const { return stages_->record_; }
std::span<const RecordType> Reader::types() const { return stages_->shape_->types(); }
std::uint64_t Reader::heading_line() const { return stages_->rows_.header().line; }
void Reader::restart() { stages_->restart(); }

void Reader::reject(const char* code, std::string_view reason, bool has_bad_date) {
  stages_->reject_record({.code = code, .reason = std::string(reason), .has_bad_date = has_bad_date});
}

}  // namespace rowtree::table
