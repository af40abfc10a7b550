// Speed: warm
#include "formats/ods/sheet_parser.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace rowtree::ods {
namespace {

using Kind = sheet::StoredCell::Kind;

/// What a cell's tag says.
struct CellTag {
  PaddedView type;
  PaddedView value;
  PaddedView style;
  PaddedView formula;
  PaddedView currency;
  bool is_error = false;
  bool is_spread = false;

  explicit CellTag(const xml::Reader& xml) {
    for (const xml::Attribute& attribute : xml.attributes()) {
      const std::string_view name = attribute.name.local();
      if (name == "value-type") {
        // LibreOffice adds an attribute of its own, which alone tells an error from a text.
        is_error = is_error || attribute.value == "error";
        if (type.empty()) type = attribute.value;
      } else if (name.ends_with("value")) {
        if (value.empty()) value = attribute.value;
      } else if (name == "style-name") {
        style = attribute.value;
      } else if (name == "formula") {
        formula = attribute.value;
      } else if (name == "currency") {
        currency = attribute.value;
      } else if (name.starts_with("number-")) {
        is_spread = true;
      }
    }
  }

  [[nodiscard]] Kind kind() const {
    if (is_error) return Kind::error;
    if (type == "float" || type == "percentage" || type == "currency") return Kind::number;
    if (type == "date" || type == "time") return Kind::iso_date;
    return type == "boolean" ? Kind::boolean : Kind::string;
  }
};

bool is_hidden(const sheet::XmlPart& part) { return has_word("collapse filter", part.attribute("visibility")); }

}  // namespace

void SheetParser::start_element(std::size_t depth) {
  if (ignored_depth_ != 0) return;
  const std::string_view name = part().name();
  if (row_depth_ != 0 && depth > row_depth_ + 1) {
    start_text_element(name, depth);
  } else if (row_depth_ != 0 && (name == "table-cell" || name == "covered-table-cell")) {
    start_cell();
  } else if (row_depth_ == 0 && name == "table-row") {
    start_row(depth);
  } else if (row_depth_ == 0 && name == "table-column") {
    read_columns();
  } else if (row_depth_ != 0 || !name.starts_with("table-")) {
    // Rows and columns may lie in groups, whose names all begin so. A drawing may hold a table of its own.
    ignored_depth_ = depth;
  }
}

void SheetParser::take_text(PaddedView text) {
  if (is_in_paragraph_ && ignored_depth_ == 0) grid().append(text, cell_.column);
}

std::size_t SheetParser::end_element(std::size_t depth) {
  if (ignored_depth_ != 0) {
    if (depth == ignored_depth_) ignored_depth_ = 0;
    return 0;
  }
  if (row_depth_ == 0) return 0;
  if (depth == row_depth_ + 2) is_in_paragraph_ = false;
  if (depth == row_depth_ + 1) {
    grid().put(cell_, cell_start_);
    if (cell_repeats_ > 1) grid().repeat_cell(cell_.column, cell_repeats_ - 1);
  }
  if (depth != row_depth_) return 0;
  row_depth_ = 0;
  return row_repeats_;
}

void SheetParser::read_columns() {
  const std::size_t count = part().number("number-columns-repeated", 1);
  if (is_hidden(part())) grid().hide_columns(columns_, count);
  column_formats_.add(columns_, count, styles_->format_of(part().attribute("default-cell-style-name")));
  columns_ = std::min<std::size_t>(columns_ + count, sheet::kMostColumns);
}

void SheetParser::start_row(std::size_t depth) {
  row_depth_ = depth;
  row_repeats_ = std::max<std::size_t>(part().number("number-rows-repeated", 1), 1);
  row_format_ = styles_->format_of(part().attribute("default-cell-style-name"));
  grid().begin_row(lines_ + 1, is_hidden(part()));
  lines_ = std::min<std::size_t>(lines_ + row_repeats_, sheet::kMostLines);
  next_column_ = 0;
}

void SheetParser::start_cell() {
  const CellTag tag(part().xml());
  const std::size_t line = grid().row().line;
  cell_ = {.kind = tag.kind(), .has_formula = !tag.formula.empty(), .column = next_column_};
  cell_repeats_ = 1;
  if (tag.is_spread) {
    cell_repeats_ = std::max<std::size_t>(part().number("number-columns-repeated", 1), 1);
    grid().merge(sheet::Range::from(line, cell_.column, part().number("number-rows-spanned", 1),
                                    part().number("number-columns-spanned", 1)));
  }
  next_column_ = std::min<std::size_t>(next_column_ + cell_repeats_, sheet::kMostColumns);

  takes_paragraphs_ = cell_.kind == Kind::error || (cell_.kind == Kind::string && tag.value.empty());
  if (!takes_paragraphs_ && !tag.style.empty()) cell_.format = styles_->format_of(tag.style);
  if (cell_.format == nullptr) cell_.format = row_format_ != nullptr ? row_format_ : column_formats_.at(cell_.column);
  if (cell_.format == nullptr) cell_.format = &sheet::NumberFormat::general();
  // A formula's cell may take its format from its result's type alone.
  if (tag.type == "percentage" && !cell_.format->main().is_percentage) cell_.format = book_->formats.spelled("0%");
  if (!tag.currency.empty() && cell_.format->is_plain())
    cell_.format = book_->formats.spelled(concat({"0.00[$", tag.currency, "]"}));

  cell_start_ = grid().text().size();
  cell_.has_value = !takes_paragraphs_ || (cell_.has_formula && !tag.type.empty());
  if (!takes_paragraphs_) grid().append(tag.value, cell_.column);
  has_paragraph_ = false;
  cell_.is_total = cell_.has_formula && sheet::sums_rows_above(tag.formula, sheet::Notation::a1, line, cell_.column);
}

void SheetParser::start_text_element(std::string_view name, std::size_t depth) {
  if (!is_in_paragraph_ && takes_paragraphs_ && (name == "p" || name == "h")) {
    if (std::exchange(has_paragraph_, true)) append("\n", 1);
    cell_.has_value = is_in_paragraph_ = true;
  } else if (!is_in_paragraph_ || has_word("annotation note frame ruby-text", name)) {
    ignored_depth_ = depth;
  } else if (name == "s") {
    append(" ", part().number("c", 1));
  } else if (name == "tab" || name == "line-break") {
    append(name == "tab" ? "\t" : "\n", 1);
  }
}

void SheetParser::append(std::string_view text, std::size_t times) {
  const Buffer padded(text);
  for (; times > 0; --times) grid().append(padded.view(), cell_.column);
}

}  // namespace rowtree::ods
