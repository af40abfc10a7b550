// Speed: warm
#include "formats/spreadsheetml/book.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "formats/sheet/inline_sheet.h"
#include "formats/sheet/xml_part.h"

namespace rowtree::spreadsheetml {
namespace {

using sheet::InlineSheet;
using sheet::NumberFormat;
using Kind = sheet::StoredCell::Kind;
using StyleFormats = std::map<std::string, const NumberFormat*, std::less<>>;

/// The usual formats go by their names.
std::string_view code_of(std::string_view format) {
  const auto is_among = [format](std::string_view names) { return find_word(names, format) >= 0; };
  if (is_among("general|general number|yes/no|true/false|on/off|")) return "";
  if (is_among("general date|")) return "d h";
  if (is_among("short date|medium date|long date|")) return "d";
  if (is_among("short time|medium time|long time|")) return "h";
  if (is_among("currency|fixed|standard|scientific|")) return "0.00";
  if (is_among("euro currency|")) return "0.00 €";
  return is_among("percent|") ? "0.00%" : format;
}

Kind kind_of(std::string_view type) {
  if (type == "Number") return Kind::number;
  if (type == "DateTime") return Kind::iso_date;
  if (type == "Boolean") return Kind::boolean;
  if (type == "Error") return Kind::error;
  return type == "Untyped" ? Kind::untyped : Kind::string;
}

class SheetParser final : public InlineSheet {
 public:
  SheetParser(sheet::Book& book, Start start, const StyleFormats& styles, sheet::Grid& grid)
      : InlineSheet(book, "", start, grid), book_(&book), styles_(&styles) {}

 private:
  enum Depth : std::uint8_t { kTable = 1, kRow, kCell, kData };

  void start_element(std::size_t depth) override {
    if (depth != depth_ + 1) return;
    const std::string_view name = part().name();
    if (depth == kTable && name == "Table") {
      table_format_ = format_or(&NumberFormat::general());
    } else if (depth == kRow && name == "Column") {
      return read_columns();
    } else if (depth == kRow && name == "Row") {
      start_row();
    } else if (depth == kCell && name == "Cell") {
      start_cell();
    } else if (depth == kData && name == "Data") {
      cell_.kind = kind_of(part().attribute("Type"));
      cell_.has_value = true;
    } else {
      return;
    }
    depth_ = depth;
  }

  void take_text(PaddedView text) override {
    if (depth_ == kData) grid().append(text, cell_.column);
  }

  std::size_t end_element(std::size_t depth) override {
    if (depth != depth_) return 0;
    --depth_;
    if (depth == kCell) grid().put(cell_, cell_start_);
    return depth == kRow ? 1 : 0;
  }

  const NumberFormat* format_or(const NumberFormat* otherwise) {
    const auto found = styles_->find(part().attribute("StyleID"));
    return found == styles_->end() ? otherwise : found->second;
  }

  void read_columns() {
    const std::size_t first = std::max<std::size_t>(part().number("Index", columns_ + 1), 1) - 1;
    const std::size_t count = part().number("Span", 0) + 1;
    if (part().flag("Hidden")) grid().hide_columns(first, count);
    column_formats_.add(first, count, format_or(nullptr));
    columns_ = std::min<std::size_t>(first + count, sheet::kMostColumns);
  }

  void start_row() {
    const std::size_t line = part().number("Index", lines_ + 1);
    lines_ = std::min<std::size_t>(line + part().number("Span", 0), sheet::kMostLines);
    grid().begin_row(line, part().flag("Hidden"));
    row_format_ = format_or(nullptr);
    next_column_ = 0;
  }

  void start_cell() {
    const std::size_t line = grid().row().line;
    while (next_column_ < covered_to_.size() && covered_to_[next_column_] >= line) ++next_column_;
    const std::size_t column = std::max<std::size_t>(part().number("Index", next_column_ + 1), 1) - 1;
    const std::size_t columns = part().number("MergeAcross", 0) + 1;
    next_column_ = std::min<std::size_t>(column + columns, sheet::kMostColumns);
    const sheet::Range range = sheet::Range::from(line, column, part().number("MergeDown", 0) + 1, columns);
    grid().merge(range);
    for (std::size_t covered = column; range.last_line > line && covered < next_column_; ++covered) {
      if (covered >= covered_to_.size()) covered_to_.resize(next_column_);
      covered_to_[covered] = range.last_line;
    }
    if (part().flag("Hidden")) grid().hide_columns(column, columns);

    const NumberFormat* format = format_or(row_format_ != nullptr ? row_format_ : column_formats_.at(column));
    if (const std::string_view own = part().attribute("Format"); !own.empty())
      format = book_->formats.spelled(code_of(own));
    const std::string_view formula = part().attribute("Formula");
    cell_ = {.has_formula = !formula.empty(),
             .is_total = !formula.empty() && sheet::sums_rows_above(formula, sheet::Notation::r1c1, line, column),
             .format = format != nullptr ? format : table_format_,
             .column = column};
    cell_start_ = grid().text().size();
  }

  sheet::Book* book_;
  const StyleFormats* styles_;
  /// How many of the open elements are the expected ones.
  std::size_t depth_ = 0;
  std::size_t columns_ = 0;
  std::size_t lines_ = 0;
  std::size_t next_column_ = 0;
  /// For each column, the last row that a cell from above covers. A cell without an index passes over those.
  std::vector<std::uint32_t> covered_to_;
  const NumberFormat* table_format_ = nullptr;
  const NumberFormat* row_format_ = nullptr;
  sheet::ColumnFormats column_formats_;
  sheet::StoredCell cell_;
  std::size_t cell_start_ = 0;
};

class Book final : public sheet::Book {
 public:
  using sheet::Book::Book;

  Status open() override {
    if (is_open_) return Status::end;
    if (!part_) part_.emplace(*this, "");
    if (part_->guarded([this] { return read_events(); }) == Status::need_input) return Status::need_input;
    part_.reset();
    resolve_names();
    is_open_ = true;
    return Status::end;
  }

  std::unique_ptr<sheet::Parser> read(std::size_t sheet, sheet::Grid& grid) override {
    return std::make_unique<SheetParser>(*this, starts_[sheet], styles_, grid);
  }

 private:
  Status read_events() {
    constexpr std::size_t kDeepest = 4;
    constexpr std::size_t kLongestVisibility = 100;
    xml::Reader& xml = part_->xml();
    for (;;) {
      const xml::Event event = xml.next();
      if (event == xml::Event::start) {
        if (xml.depth() <= kDeepest) start_element(part_->parent(), part_->name());
      } else if (event == xml::Event::text) {
        if (visibility_ && visibility_->size() < kLongestVisibility) *visibility_ += xml.text();
      } else if (event != xml::Event::end) {
        return part_->stop_for(event);
      } else if (visibility_) {
        sheets.back().is_hidden = visibility_->contains("Hidden");
        visibility_.reset();
      }
    }
  }

  void start_element(std::string_view parent, std::string_view name) {
    if (parent.empty() && name != "Workbook")
      fail("SOURCE_FORMAT", {}, {"this is XML, but not a workbook: it holds a ", excerpt(name)});
    if (name == "Worksheet" && part_->xml().depth() == 2) {
      hold(part_->attribute("Name").size());
      sheets.push_back({.name = std::string(part_->attribute("Name")), .is_hidden = part_->flag("Hidden")});
      starts_.push_back(InlineSheet::Start::of(*part_));
    } else if (name == "Style") {
      const auto inherited = styles_.find(part_->attribute("Parent"));
      hold(part_->attribute("ID").size());
      style_ = &styles_[std::string(part_->attribute("ID"))];
      *style_ =
          inherited == styles_.end() || inherited->second == nullptr ? &NumberFormat::general() : inherited->second;
    } else if (name == "NumberFormat" && style_ != nullptr) {
      *style_ = formats.spelled(code_of(part_->attribute("Format")));
    } else if (name == "NamedRange" && !part_->flag("Hidden")) {
      hold(part_->attribute("Name").size() + part_->attribute("RefersTo").size());
      names_.emplace_back(part_->attribute("Name"), part_->attribute("RefersTo"));
    } else if (name == "Visible" && parent == "WorksheetOptions" && !sheets.empty()) {
      visibility_.emplace();
    } else if (name == "Date1904" || name == "Date1899") {
      date_system = name == "Date1904" ? sheet::DateSystem::from_1904 : sheet::DateSystem::from_1899;
    }
  }

  void resolve_names() {
    for (const auto& [name, formula] : names_) {
      std::string_view reference = formula;
      take(reference, '=');
      const std::optional<std::size_t> sheet = number_of_sheet(sheet::take_sheet_name(reference).value_or(""));
      const std::optional<sheet::Range> range = sheet::read_r1c1_range(reference, 1, 0);
      if (sheet && range) ranges.push_back({.name = name, .sheet = *sheet, .range = *range});
    }
  }

  std::optional<sheet::XmlPart> part_;
  bool is_open_ = false;
  std::vector<InlineSheet::Start> starts_;
  StyleFormats styles_;
  /// Of the style that began last.
  const NumberFormat** style_ = nullptr;
  std::vector<std::pair<std::string, std::string>> names_;
  /// The text of the open `<Visible>`.
  std::optional<std::string> visibility_;
};

}  // namespace

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget) {
  return std::make_shared<Book>(parts, limits, budget);
}

}  // namespace rowtree::spreadsheetml
