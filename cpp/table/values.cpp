// Speed: warm
#include "table/values.h"

#include <algorithm>

#include "base/text.h"
#include "table/numbers.h"

namespace rowtree::table {

Values::Values(const Shape& shape, std::size_t type, const Settings& settings, const RowSource& source,
               const RowStages& stages)
    : type_(&shape.types[type]),
      settings_(&settings),
      source_(&source),
      stages_(&stages),
      has_no_fields_(settings.may_omit_fields),
      is_verbatim_(stages.empty()),
      input_file_(settings.input_file.value_or("")),
      converted_(type_->imported) {
  edited_.record_type = type;
  for (std::size_t i = 0; i < type_->imported; ++i) {
    is_in_order_ = is_in_order_ && type_->fields[i].column == i;
    is_verbatim_ = is_verbatim_ && is_in_order_ && type_->fields[i].type == Type::text;
  }
}

Verdict Values::read_with_care(const Row& row, Record& record, Fault& fault) {
  if (has_no_fields_) {
    record = {.values = row.cells, .filled = row.cells.size(), .most_bytes = row.most_bytes, .row = &row};
    const auto column =
        static_cast<std::size_t>(std::ranges::find(row.types, CellType::unreadable) - row.types.begin());
    if (column == row.types.size()) return Verdict::kept;
    fault = {.code = "CSV_BAD_VALUE", .cause = concat({"in cell ", column + 1, ", ", row.cells[column]})};
    return Verdict::invalid;
  }
  if (!check_width(row, fault)) return Verdict::invalid;
  if (!stages_->empty()) {
    record.row = &edited_.row;
    if (const Verdict verdict = edit(row, fault); verdict != Verdict::kept) return verdict;
  }
  return convert(*record.row, record, fault) ? Verdict::kept : Verdict::invalid;
}

bool Values::check_width(const Row& row, Fault& fault) const {
  const std::size_t width = type_->width;
  if (row.cells.size() == width) return true;
  const bool has_filled_extra = std::ranges::any_of(row.cells.subspan(std::min(width, row.cells.size())),
                                                    [](std::string_view cell) { return !trimmed(cell).empty(); });
  if ((settings_->is_ragged == true && !has_filled_extra) || row.is_empty()) return true;
  fault = {.code = "CSV_ROW_WIDTH",
           .cause = concat({"the row has ", counted(row.cells.size(), "cell"), " where ",
                            type_->name.empty() ? "the table" : excerpt(type_->name), " has ", width,
                            has_filled_extra ? ", as when a value that holds the delimiter lacks its quotes" : ""})};
  if (!has_filled_extra) fault.remedies.emplace_back("raggedRight", true, "accepts such rows");
  return false;
}

Verdict Values::edit(const Row& row, Fault& fault) {
  // A row that is kept though it is empty may be wider than its type.
  const std::size_t given = std::min(row.cells.size(), type_->width);
  edited_.cells.assign(type_->width + type_->added_columns, PaddedView());
  edited_.types.assign(edited_.cells.size(), CellType::unknown);
  std::copy_n(row.cells.begin(), given, edited_.cells.begin());
  std::copy_n(row.types.begin(), std::min(given, row.types.size()), edited_.types.begin());
  edited_.row = row;
  edited_.row.cells = edited_.cells;
  edited_.row.types = edited_.types;
  for (const auto& stage : *stages_) {
    if (const Verdict verdict = stage->apply(edited_, fault); verdict != Verdict::kept) return verdict;
  }
  return Verdict::kept;
}

bool Values::append_typed(const Field& field, const Row& row, Fault& fault) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  const std::string_view cell = row.cells[field.column];
  const std::string_view text =
      cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trimmed(cell);
  if (text.empty()) return true;
  const std::size_t start = typed_text_.size();
  const Fit fit = read_value(field.type, text, field.spelling_in(row), typed_text_);
  const bool is_accepted = fit == Fit::exact || (fit == Fit::loose && !field.is_detected);
  const bool is_rounded = is_accepted && settings_->needs_doubles && is_number(field.type) && !field.may_round &&
                          !fits_double({typed_text_.data() + start, typed_text_.size() - start});
  if (is_accepted && !is_rounded) [[likely]]
    return true;
  fault = is_rounded ? Fault{.code = "CSV_BAD_VALUE",
                             .cause = concat({excerpt(text), " has more digits than a JavaScript number keeps"})}
                     : describe_misfit(field.type, text, field.spelling, fit);
  if (field.is_detected) {
    fault.cause += ", and the column's type was detected on earlier rows";
    fault.remedies.insert(fault.remedies.begin(), Remedy("sampleRows", "all", "detects types on every row"));
  }
  blame(field, row, fault);
  return false;
}

void Values::blame(const Field& field, const Row& row, Fault& fault) const {
  const std::string place = source_->place(row.line, field.column);
  fault.cause = concat({"in column ", excerpt(field.name), place.empty() ? "" : " at ", place, ", ", fault.cause});
}

bool Values::convert(const Row& row, Record& record, Fault& fault) {
  const Field* const fields = type_->fields.data();
  const std::size_t filled = is_in_order_ ? std::min(converted_.size(), row.cells.size()) : converted_.size();
  for (std::size_t i = filled; i < converted_end_; ++i) converted_[i] = {};
  converted_end_ = record.filled = filled;
  record.values = converted_;
  for (;;) {
    typed_text_.clear();
    const char* const text = typed_text_.reserve(0);
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < filled; ++i) {
      const Field& field = fields[i];
      if (field.column >= row.cells.size()) {
        converted_[i] = field.column == kNone ? input_file_.view() : PaddedView();
      } else if (row.type_at(field.column) == CellType::unreadable) {
        fault = {.code = source_->unreadable_code(), .cause = std::string(row.cells[field.column])};
        blame(field, row, fault);
        return false;
      } else if (field.type == Type::text) {
        converted_[i] = row.cells[field.column];
      } else {
        const std::size_t start = typed_text_.size();
        if (!append_typed(field, row, fault)) return false;
        converted_[i] = typed_text_.view().slice(start, typed_text_.size() - start);
      }
      bytes += converted_[i].size();
    }
    if (const std::size_t most = settings_->limits.max_record_bytes; bytes > most && bytes > row.text.size()) {
      fail("LIMIT_RECORD_BYTES", row.position(), {"the row's fields together are longer than ", most, " bytes"},
           {Remedy("maxRecordBytes", "raises the limit")});
    }
    record.most_bytes = static_cast<std::size_t>(bytes);
    // On the rare row that makes the buffer move, the views are made again.
    if (typed_text_.data() == text) return true;
  }
}

}  // namespace rowtree::table
