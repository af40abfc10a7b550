// Speed: warm
#include "table/values.h"

#include <algorithm>

#include "table/numbers.h"
#include "table/text.h"

namespace rowtree::table {
namespace {

[[gnu::cold]] Fault misfit(const Field& field, std::string_view text, Fit fit, bool is_rounded) {
  std::string reason = is_rounded ? concat({excerpt(text), " has more digits than a JavaScript number keeps"})
                                  : describe_misfit(field.type, text, field.spelling, fit);
  if (field.is_detected) {
    reason += "; the type was detected on earlier rows, so raise `sampleRows` or give it in `overrides`";
  }
  return {.code = fit == Fit::ambiguous ? "CSV_AMBIGUOUS_VALUE" : "CSV_BAD_VALUE",
          .reason = concat({"in column ", excerpt(field.name), ", ", reason}),
          .has_bad_date = is_moment(field.type)};
}

}  // namespace

Values::Values(const Context& context, const RecordType& type, Needs needs)
    : type_(&type),
      needs_(needs),
      is_ragged_(context.options["raggedRight"].boolean()),
      input_origin_(context.input_origin()),
      converted_(type.imported),
      max_record_bytes_(context.limits.max_record_bytes) {
  for (std::size_t i = 0; i < type.imported; ++i) {
    is_in_order_ = is_in_order_ && type.fields[i].column == i;
    is_verbatim_ = is_verbatim_ && is_in_order_ && type.fields[i].type == Type::text;
  }
}

bool Values::check_width(const csv::Row& row, Fault& fault) const {
  const std::size_t width = type_->width;
  if (row.cells.size() == width) return true;
  const bool has_filled_extra = std::ranges::any_of(row.cells.subspan(std::min(width, row.cells.size())),
                                                    [](std::string_view cell) { return !trimmed(cell).empty(); });
  if ((is_ragged_ && !has_filled_extra) || row.is_empty()) return true;
  fault = {
      .code = "CSV_ROW_WIDTH",
      .reason = concat({"the row has ", counted(row.cells.size(), "cell"), " where ",
                        type_->name.empty() ? "the table" : excerpt(type_->name), " has ", width,
                        has_filled_extra ? " (a value that holds the `delimiter` needs quotes, and `headerRows` "
                                           "says where the headings are)"
                                         : " (`raggedRight` accepts such rows, and `footerRows` skips the last)"})};
  return false;
}

bool Values::append_typed(const Field& field, std::string_view cell, Fault& fault) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  const std::string_view text =
      cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trimmed(cell);
  if (text.empty()) return true;
  const std::size_t start = typed_text_.size();
  const Fit fit = read_value(field.type, text, field.spelling, typed_text_);
  const bool is_accepted = fit == Fit::exact || (fit == Fit::loose && !field.is_detected);
  const bool is_rounded = is_accepted && needs_.doubles && is_number(field.type) &&
                          !fits_double({typed_text_.data() + start, typed_text_.size() - start});
  if (is_accepted && !is_rounded) [[likely]]
    return true;
  fault = misfit(field, text, fit, is_rounded);
  return false;
}

bool Values::convert(const csv::Row& row, Fault& fault) {
  const Field* const fields = type_->fields.data();
  filled_ = is_in_order_ ? std::min(converted_.size(), row.cells.size()) : converted_.size();
  for (std::size_t i = filled_; i < converted_end_; ++i) converted_[i] = {};
  converted_end_ = filled_;
  values_ = converted_;
  for (;;) {
    typed_text_.clear();
    const char* const text = typed_text_.reserve(0);
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < filled_; ++i) {
      const Field& field = fields[i];
      if (field.column >= row.cells.size()) {
        converted_[i] = field.column == kNone ? input_origin_.view() : PaddedView();
      } else if (field.type == Type::text) {
        converted_[i] = row.cells[field.column];
      } else {
        const std::size_t start = typed_text_.size();
        if (!append_typed(field, row.cells[field.column], fault)) return false;
        converted_[i] = typed_text_.view().slice(start, typed_text_.size() - start);
      }
      bytes += converted_[i].size();
    }
    if (bytes > max_record_bytes_ && bytes > row.text.size()) {
      fail("LIMIT_RECORD_BYTES", row.position(),
           {"the row's `fields` together are longer than `maxRecordBytes` (", max_record_bytes_, ")"});
    }
    most_bytes_ = static_cast<std::size_t>(bytes);
    // On the rare row that makes the buffer move, the views are made again.
    if (typed_text_.data() == text) return true;
  }
}

}  // namespace rowtree::table
