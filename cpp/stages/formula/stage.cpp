// Each formula's result gets a new column, even if its field replaces another, so a formula always reads what stood
// before it. The filter goes first, with only the columns that it needs. In a second pass over the same rows, a formula
// that never changed its column, or its result, is not evaluated again.
#include "stages/formula/stage.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/name_table.h"
#include "base/text.h"
#include "stages/formula/formula.h"

namespace rowtree::formula {
namespace {

using table::CellType;
using table::Field;
using table::kNone;
using table::Verdict;

struct BoundFormula {
  Formula formula;
  /// One for each reference.
  std::vector<std::size_t> inputs;
  /// `kNone` for the filter.
  std::size_t column = kNone;
  std::string_view heading;
  bool precedes_filter = false;
  /// The column that every result so far has equalled, as when a formula only checks it, and those results' type.
  std::size_t echoed = kNone;
  CellType echo_type = CellType::unknown;
  bool may_echo = true;
  /// Every result so far has been `first`.
  bool is_steady = false;
  bool has_run = false;
  CellType first_type = CellType::unknown;
  Buffer first;
};

/// For one record type.
struct Plan {
  /// In the order of the options, and then the filter.
  std::vector<BoundFormula> formulas;
  /// For `ROW()` and `SYS.INPUTFILE`, if a formula reads them.
  std::size_t row_column = kNone;
  std::size_t file_column = kNone;
};

class Stage final : public table::RowStage {
 public:
  Stage(StageSettings settings, Host& host)
      : settings_(std::move(settings)),
        environment_(settings_.shared, host),
        input_file_(settings_.input_file.value_or("")),
        mentions_(folded(settings_.filter.value_or(""))),
        is_used_(settings_.computed.size() + 1, 0) {
    for (const auto& computed : settings_.computed) mentions_ += folded(computed.formula);
  }

  [[nodiscard]] bool reads(const Field& field) const override {
    return field.name.contains(']') || mentions_.contains(folded(field.name));
  }

  void prepare(std::size_t /*record_type*/, table::RecordType& type) override {
    std::vector<BoundFormula>& formulas = plans_.emplace_back().formulas;
    check_required(type);
    // An empty input has no columns to be mistaken about.
    if (type.fields.empty()) return;
    for (const std::string_view heading : settings_.optional_columns) {
      if (find_field(type.fields, heading) == kNone) add_field(type, heading).column = type.add_column();
    }
    const auto origin = static_cast<std::ptrdiff_t>(type.fields.size());
    if (settings_.input_file) add_field(type, table::kInputFileField);

    for (std::size_t index = 0; index < settings_.computed.size(); ++index) {
      const auto [heading, text] = settings_.computed[index];
      if (add_formula(type, {.text = text, .option = concat({"computed.", heading}), .reads_cells = true}, index))
        place(type, heading);
    }
    const Source filter{
        .text = settings_.filter.value_or(""), .option = "filter", .is_condition = true, .reads_cells = true};
    if (settings_.filter && add_formula(type, filter, settings_.computed.size())) mark_filter_inputs(formulas);
    // The reader adds that field itself.
    if (settings_.input_file) type.fields.erase(type.fields.begin() + origin);
  }

  Verdict apply(table::EditedRow& row, Fault& fault) override {
    if (++rows_ == 1) check_all_used();
    Plan& plan = plans_[row.record_type];
    if (plan.row_column != kNone || plan.file_column != kNone) fill_own_columns(plan, row);
    std::vector<BoundFormula>& formulas = plan.formulas;
    bool is_valid = true;
    for (BoundFormula& bound : formulas) {
      if (!bound.precedes_filter) continue;
      if (!run(bound, row)) {
        // It counts only if the filter reads the column, or keeps the row.
        if (std::exchange(is_valid, false)) describe(bound, fault);
      } else if (bound.column == kNone && !bound.formula.is_true()) {
        return Verdict::left_out;
      }
    }
    if (!is_valid) return Verdict::invalid;
    for (BoundFormula& bound : formulas) {
      if (bound.precedes_filter || run(bound, row)) continue;
      describe(bound, fault);
      return Verdict::invalid;
    }
    return Verdict::kept;
  }

  void restart() override {
    rows_ = 0;
    // The rows of a keyed hierarchy come again in another order, and so with other numbers.
    is_repeat_ = std::ranges::all_of(plans_, [](const Plan& plan) { return plan.row_column == kNone; });
  }

 private:
  static Field& add_field(table::RecordType& type, std::string_view heading) {
    Field& field = type.fields.emplace_back();
    field.name = field.heading = heading;
    return field;
  }

  void check_required(const table::RecordType& type) const {
    std::vector<std::string_view> missing = settings_.required_columns;
    std::erase_if(missing, [&](std::string_view heading) { return find_field(type.fields, heading) != kNone; });
    // A formula may make it of other columns.
    for (const auto& [heading, text] : settings_.computed) {
      const std::string name = folded(heading);
      if (folded(text).contains(concat({"[", name, "]"}))) continue;
      std::erase_if(missing, [&](std::string_view each) { return folded(each) == name; });
    }
    if (missing.empty()) return;
    fail("CSV_MISSING_COLUMN", {}, {"the table lacks ", list_some(missing), list_fields(type.fields)},
         {Remedy("overrides",
                 concat({"can rename a column: { \"old name\": { \"name\": ", excerpt(missing[0]), " } }"})),
          Remedy("computed", "can make one of others")});
  }

  /// In a hierarchy, a formula is for the record types that have its columns.
  bool add_formula(table::RecordType& type, const Source& source, std::size_t index) {
    try {
      plans_.back().formulas.push_back({.formula = Formula(source, type.fields, environment_)});
    } catch (Error& error) {
      if (type.name.empty() || std::string_view(error.code) != "FORMULA_UNKNOWN_COLUMN") throw;
      if (is_used_[index] == 0) unknown_columns_.emplace_back(index, std::move(error));
      return false;
    }
    is_used_[index] = 1;
    BoundFormula& bound = plans_.back().formulas.back();
    for (const Reference& reference : bound.formula.references()) {
      const bool is_column = reference.kind == Reference::Kind::column;
      if (is_column) type.fields[reference.field].is_read_by_formula = true;
      std::size_t column = is_column ? type.fields[reference.field].column : kNone;
      if (column == kNone) {
        std::size_t& own = is_column ? plans_.back().file_column : plans_.back().row_column;
        column = own = own == kNone ? type.add_column() : own;
      }
      bound.inputs.push_back(column);
    }
    return true;
  }

  ROWTREE_APART void check_all_used() {
    for (auto& [index, error] : unknown_columns_) {
      if (is_used_[index] == 0) throw std::move(error);
    }
  }

  /// Gives the latest formula its field.
  void place(table::RecordType& type, std::string_view heading) {
    BoundFormula& bound = plans_.back().formulas.back();
    const std::size_t replaced = find_field(type.fields, heading);
    Field& field = replaced == kNone ? add_field(type, heading) : type.fields[replaced];
    if (field.key != 0) fail_option(concat({"computed.", heading}), {"cannot replace a key of the hierarchy"});
    const Field& result = bound.formula.result();
    field.name = bound.heading = heading;
    field.column = bound.column = type.add_column();
    field.type = result.type;
    field.spelling = result.spelling;
    field.sample = result.sample;
    field.may_round = result.may_round;
    field.is_computed = true;
    field.is_detected = field.is_read_by_formula = false;
  }

  static void mark_filter_inputs(std::vector<BoundFormula>& formulas) {
    formulas.back().precedes_filter = true;
    for (std::size_t later = formulas.size(); later-- > 0;) {
      for (std::size_t at = 0; at < later && formulas[later].precedes_filter; ++at) {
        for (const std::size_t column : formulas[later].inputs)
          formulas[at].precedes_filter |= column == formulas[at].column;
      }
    }
  }

  [[gnu::flatten]] bool run(BoundFormula& bound, table::EditedRow& row) {
    Formula& formula = bound.formula;
    if (is_repeat_ && bound.echoed != kNone) {
      row.set(bound.column, row.cells[bound.echoed], bound.echo_type);
      return true;
    }
    if (bound.is_steady && (is_repeat_ || bound.inputs.empty())) {
      row.set(bound.column, bound.first.view(), bound.first_type);
      return true;
    }
    const bool is_valid = formula.evaluate(row.row, bound.inputs);
    if (bound.column == kNone) return is_valid;
    row.set(bound.column, formula.value(), is_valid ? formula.cell_type() : CellType::unreadable);
    if (row.row.most_bytes > settings_.max_record_bytes) [[unlikely]]
      refuse_size(row);
    if (bound.may_echo) watch_echo(bound, row);
    if (bound.is_steady || !bound.has_run) watch_steadiness(bound, row);
    return is_valid;
  }

  ROWTREE_APART void watch_echo(BoundFormula& bound, const table::EditedRow& row) const {
    const PaddedView result = row.cells[bound.column];
    const CellType type = row.types[bound.column];
    const auto is_echoed = [&](std::size_t column) {
      return result.empty() ? row.cells[column].empty() : same_name(result, row.cells[column]);
    };
    if (bound.echoed == kNone) {
      const auto input = std::ranges::find_if(bound.inputs, is_echoed);
      if (input != bound.inputs.end()) bound.echoed = *input;
      bound.echo_type = type;
    }
    bound.may_echo = !is_repeat_ && bound.echoed != kNone && is_echoed(bound.echoed) && type == bound.echo_type &&
                     type != CellType::unreadable;
    if (!bound.may_echo) bound.echoed = kNone;
  }

  void watch_steadiness(BoundFormula& bound, const table::EditedRow& row) const {
    const PaddedView result = row.cells[bound.column];
    const CellType type = row.types[bound.column];
    if (!std::exchange(bound.has_run, true)) {
      bound.first.append(result);
      bound.first_type = type;
    }
    bound.is_steady = !is_repeat_ && type == bound.first_type && type != CellType::unreadable &&
                      (result.empty() ? bound.first.empty() : same_name(result, bound.first.view()));
  }

  ROWTREE_APART void fill_own_columns(const Plan& plan, table::EditedRow& row) {
    row_number_.clear();
    row_number_.append_number(rows_);
    if (plan.row_column != kNone) row.set(plan.row_column, row_number_.view(), CellType::number);
    if (plan.file_column != kNone) row.set(plan.file_column, input_file_.view(), CellType::text);
  }

  [[noreturn]] ROWTREE_APART void refuse_size(const table::EditedRow& row) const {
    fail("LIMIT_RECORD_BYTES", row.row.position(),
         {"with its computed columns, the row is longer than ", settings_.max_record_bytes, " bytes"},
         {Remedy("maxRecordBytes", "raises the limit")});
  }

  ROWTREE_APART static void describe(const BoundFormula& bound, Fault& fault) {
    fault = bound.formula.fault();
    // A bad cell or an ERROR says it all, and the heading may be a recipe's, which its user has never seen.
    if (!fault.issues.empty()) return;
    fault.issues.push_back({std::string(bound.heading), "", fault.code, fault.cause});
    fault.cause =
        concat({bound.column == kNone ? "the filter" : excerpt(bound.heading), " cannot be computed: ", fault.cause});
  }

  StageSettings settings_;
  Environment environment_;
  Buffer input_file_;
  /// All the formulas, in lower case.
  std::string mentions_;
  std::vector<Plan> plans_;
  /// A character for each formula: whether some record type has its columns.
  std::string is_used_;
  std::vector<std::pair<std::size_t, Error>> unknown_columns_;
  std::uint64_t rows_ = 0;
  /// Every row has been here before.
  bool is_repeat_ = false;
  Buffer row_number_;
};

}  // namespace

std::unique_ptr<table::RowStage> make_stage(StageSettings settings, Host& host) {
  return std::make_unique<Stage>(std::move(settings), host);
}

}  // namespace rowtree::formula
