// The rows of a `<table:table>` (ODF 1.3 part 3, 9.1). A repeat count costs only as much as it gives values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/ods/styles.h"
#include "formats/sheet/inline_sheet.h"

namespace rowtree::ods {

inline constexpr std::string_view kContent = "content.xml";

class SheetParser final : public sheet::InlineSheet {
 public:
  SheetParser(sheet::Book& book, Start start, Styles& styles, sheet::Grid& grid)
      : InlineSheet(book, kContent, start, grid), book_(&book), styles_(&styles) {}

 private:
  void start_element(std::size_t depth) override;
  void take_text(PaddedView text) override;
  std::size_t end_element(std::size_t depth) override;

  void read_columns();
  void start_row(std::size_t depth);
  void start_cell();
  void start_text_element(std::string_view name, std::size_t depth);
  void append(std::string_view text, std::size_t times);

  sheet::Book* book_;
  Styles* styles_;
  sheet::ColumnFormats column_formats_;
  std::size_t columns_ = 0;
  std::size_t lines_ = 0;
  /// Of the open row, and of the element whose content is passed over. 0 if there is none.
  std::size_t row_depth_ = 0;
  std::size_t ignored_depth_ = 0;
  std::size_t row_repeats_ = 0;
  const sheet::NumberFormat* row_format_ = nullptr;

  sheet::StoredCell cell_;
  std::size_t cell_start_ = 0;
  std::size_t cell_repeats_ = 0;
  std::size_t next_column_ = 0;
  /// The open cell's value is its paragraphs, and no attribute.
  bool takes_paragraphs_ = false;
  bool has_paragraph_ = false;
  bool is_in_paragraph_ = false;
};

}  // namespace rowtree::ods
