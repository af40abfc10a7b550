// Speed: warm
#include "stages/values.h"

#include <algorithm>

#include "base/hints.h"
#include "base/text.h"
#include "layout/sketch.h"
#include "values/moments.h"
#include "values/null_words.h"
#include "values/numbers.h"

namespace rowtree::table {

namespace {

bool is_blank_at(const Row& row, std::size_t column) {
  return column >= row.cells.size() || trimmed(row.cells[column]).empty();
}

/// Whether the cell is its own canonical value.
ROWTREE_INLINE bool is_plain(const Field& field, PaddedView cell) {
  if (field.type == Type::text) return true;
  if (field.type == Type::date) return field.spelling.date_format.empty() && is_plain_date(cell);
  if (!is_number(field.type)) return false;
  const Plain number = plain_number(cell, field.spelling.decimal_mark);
  return number == Plain::integer || (number == Plain::decimal && field.type == Type::decimal);
}

}  // namespace

PaddedView text_of(const Row& row, Buffer& spare) {
  if (!row.text.empty()) return row.text;
  spare.clear();
  for (const PaddedView& cell : row.cells) {
    if (&cell != row.cells.data()) spare.push(',');
    if (cell.find_first_of(",\"\r\n") == std::string_view::npos) {
      spare.append(cell);
      continue;
    }
    spare.push('"');
    for (const char byte : cell) spare.append(byte == '"' ? "\"\"" : std::string_view(&byte, 1));
    spare.push('"');
  }
  return spare.view();
}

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
  for (const Field& field : type_->fields) {
    if (field.is_required) required_columns_.push_back(field.column);
  }
  is_verbatim_ = is_verbatim_ && required_columns_.empty();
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
  const Row& edited = *record.row;
  const auto is_blank = [&](std::size_t column) { return is_blank_at(edited, column); };
  if (std::ranges::none_of(required_columns_, is_blank) && convert(edited, record)) return Verdict::kept;
  describe_cells(edited, fault);
  return Verdict::invalid;
}

bool Values::check_width(const Row& row, Fault& fault) const {
  const std::size_t width = type_->width;
  if (row.cells.size() == width) return true;
  const bool has_filled_extra = std::ranges::any_of(row.cells.subspan(std::min(width, row.cells.size())),
                                                    [](std::string_view cell) { return !trimmed(cell).empty(); });
  if ((settings_->is_ragged == true && !has_filled_extra) || row.is_empty()) return true;
  if (const std::string place = source_->place(row.line, filled_width(row) - 1); has_filled_extra && !place.empty()) {
    fault = {.code = "CSV_ROW_WIDTH",
             .cause = concat({place, " lies beyond the table's ", counted(width, "column")}),
             .remedies = {Remedy("sampleRows", "all", "finds the widest row first")}};
    return false;
  }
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
  const std::size_t width = type_->width + type_->added_columns;
  if (edited_.cells.size() != width) {
    edited_.cells.resize(width);
    edited_.types.resize(width);
  }
  // One loop, since in wasm each fill or copy is a call out of the engine's code.
  const Row source = row;
  PaddedView* const cells = edited_.cells.data();
  CellType* const types = edited_.types.data();
  for (std::size_t at = 0; at < width; ++at) {
    cells[at] = at < given ? source.cells[at] : PaddedView();
    types[at] = at < given ? source.type_at(at) : CellType::unknown;
  }
  edited_.row = row;
  edited_.row.cells = edited_.cells;
  edited_.row.types = edited_.types;
  for (const auto& stage : *stages_) {
    if (const Verdict verdict = stage->apply(edited_, fault); verdict != Verdict::kept) return verdict;
  }
  return Verdict::kept;
}

ROWTREE_APART bool Values::append_typed(const Field& field, const Row& row) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  const std::string_view cell = row.cells[field.column];
  const std::string_view text =
      cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trimmed(cell);
  if (text.empty()) return true;
  const std::size_t start = typed_text_.size();
  const Fit fit = read_value(field.type, text, field.spelling_in(row), typed_text_);
  if (fit != Fit::exact && (fit != Fit::loose || field.is_detected)) return false;
  return !settings_->needs_doubles || !is_number(field.type) || field.may_round ||
         fits_double({typed_text_.data() + start, typed_text_.size() - start});
}

std::optional<Fault> Values::describe_cell(const Field& field, const Row& row) {
  const auto plain = [](const char* code, std::string_view value, const std::string& message) {
    return Fault{
        .code = code, .cause = message, .issues = {{.value = std::string(value), .code = code, .message = message}}};
  };
  if (is_blank_at(row, field.column)) {
    return field.is_required ? std::optional(plain("CSV_REQUIRED_VALUE", {}, "a value is required")) : std::nullopt;
  }
  if (!field.is_imported) return {};
  const std::string_view text = trimmed(row.cells[field.column]);
  if (row.type_at(field.column) == CellType::unreadable) {
    Fault fault = plain(source_->unreadable_code(), {}, std::string(text));
    fault.is_of_column = true;
    return fault;
  }
  if (field.type == Type::text || append_typed(field, row)) return {};
  const Fit fit = read_value(field.type, text, field.spelling_in(row), typed_text_);
  Fault fault = fit == Fit::exact || (fit == Fit::loose && !field.is_detected)
                    ? plain("CSV_BAD_VALUE", text, excerpt(text) + " has more digits than a JavaScript number keeps")
                    : describe_misfit(field.type, text, field.spelling, fit);
  if (looks_like_null(text)) {
    Value words = Value::array();
    for (const std::string_view word : settings_->null_values) words.push(word);
    fault.remedies = {Remedy("nullValues", words.push(text), "reads it as a blank")};
  }
  if (field.is_detected) {
    fault.cause += ", and the column's type was detected on earlier rows";
    fault.remedies.insert(looks_like_null(text) ? fault.remedies.end() : fault.remedies.begin(),
                          Remedy("sampleRows", "all", "detects types on every row"));
  }
  return fault;
}

void Values::describe_cells(const Row& row, Fault& fault) {
  fault = {};
  for (const Field& field : type_->fields) {
    std::optional<Fault> found = field.column == kNone ? std::nullopt : describe_cell(field, row);
    if (!found) continue;
    found->issues.front().field = field.name;
    if (fault.issues.empty()) {
      const std::string place = field.column < type_->width ? source_->place(row.line, field.column) : "";
      fault = std::move(*found);
      fault.cause = concat({"in column ", excerpt(field.name), place.empty() ? "" : " at ", place, ", ", fault.cause});
    } else {
      fault.issues.push_back(std::move(found->issues.front()));
      fault.has_bad_date = fault.has_bad_date || found->has_bad_date;
    }
  }
  if (fault.issues.size() > 1) fault.cause += concat({" (the row has ", fault.issues.size(), " bad cells)"});
  if (!settings_->includes_place) return;
  // `validate` checks the good cells too. Each follows as an issue without a code (js/functions/validate.ts).
  for (const Field& field : std::span(type_->fields).first(type_->imported)) {
    const bool is_own = field.column == kNone;
    if (field.origin == Origin::row_text || (!is_own && describe_cell(field, row))) continue;
    typed_text_.clear();
    std::string_view value;
    if (is_own) {
      value = own_value(field, row);
    } else if (field.column < row.cells.size()) {
      value = field.type != Type::text && append_typed(field, row) ? typed_text_.view() : row.cells[field.column];
    }
    const char* const type = field.type == Type::text      ? "text"
                             : field.type == Type::boolean ? "boolean"
                             : is_number(field.type)       ? "number"
                                                           : "date";
    fault.issues.push_back({.field = field.name, .value = std::string(value), .code = "", .message = type});
  }
}

ROWTREE_APART PaddedView Values::own_value(const Field& field, const Row& row) {
  if (field.origin == Origin::input_file) return input_file_.view();
  if (field.origin == Origin::row_text) return text_of(row, row_text_);
  const std::size_t start = typed_text_.size();
  typed_text_.append_number(row.line);
  return typed_text_.view().slice(start, typed_text_.size() - start);
}

bool Values::convert(const Row& row, Record& record) {
  const Field* const fields = type_->fields.data();
  const std::size_t filled = is_in_order_ ? std::min(converted_.size(), row.cells.size()) : converted_.size();
  for (std::size_t i = filled; i < converted_end_; ++i) converted_[i] = {};
  converted_end_ = record.filled = filled;
  record.values = converted_;
  for (;;) {
    typed_text_.clear();
    const char* const text = typed_text_.reserve(0);
    std::uint64_t bytes = 0;
    const std::span cells = row.cells;
    const std::span types = row.types;
    PaddedView* const values = converted_.data();
    for (std::size_t i = 0; i < filled; ++i) {
      const Field& field = fields[i];
      const std::size_t column = field.column;
      PaddedView value;
      if (column >= cells.size()) {
        if (column == kNone) value = own_value(field, row);
      } else if (column < types.size() && types[column] == CellType::unreadable) {
        return false;
      } else if (value = cells[column]; !is_plain(field, value)) {
        const std::size_t start = typed_text_.size();
        if (!append_typed(field, row)) return false;
        value = typed_text_.view().slice(start, typed_text_.size() - start);
      }
      values[i] = value;
      bytes += value.size();
    }
    if (const std::size_t most = settings_->limits.max_record_bytes;
        bytes > most && bytes > row.text.size() * (settings_->includes_place ? 3 : 1)) {
      fail("LIMIT_RECORD_BYTES", row.position(), {"the row's fields together are longer than ", most, " bytes"},
           {Remedy("maxRecordBytes", "raises the limit")});
    }
    record.most_bytes = static_cast<std::size_t>(bytes);
    // On the rare row that makes the buffer move, the views are made again.
    if (typed_text_.data() == text) return true;
  }
}

}  // namespace rowtree::table
