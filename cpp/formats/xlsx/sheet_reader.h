// A worksheet's rows, as they stream by. `dimension` is never trusted, rows and cells need not say where they are, and
// one row may be stored in several elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "formats/sheet/book.h"
#include "formats/sheet/grid.h"
#include "formats/sheet/strings.h"
#include "formats/sheet/xml_part.h"
#include "formats/xlsx/alternatives.h"

namespace rowtree::xlsx {

class SheetReader final : public sheet::Parser {
 public:
  SheetReader(const sheet::Book& book, std::string path, const sheet::Strings& strings, sheet::Grid& grid);

  Status next() override;
  /// Merged ranges come after the rows. A second cursor searches the part for their end, and parses only the rest.
  Status look_ahead() override;

 private:
  /// The depth of each element that matters.
  enum Depth : std::uint8_t { kWorksheet = 1, kSheetData, kRow, kCell, kValue };

  struct RowStart {
    /// 0 if the row does not say.
    std::size_t line = 0;
    bool is_hidden = false;
  };

  Status read_events();
  /// Each of these three gives true when the grid holds a whole row.
  bool start_element();
  bool start_outer_element();
  bool end_element();
  void begin_row(RowStart start);
  void start_cell();
  void begin_cell();
  void read_reference(PaddedView reference);
  void set_type(std::string_view type);
  /// The cell's value is its text, and not the number of a shared string.
  [[nodiscard]] bool holds_text() const {
    return cell_.kind == sheet::StoredCell::Kind::string && (has_inline_string_ || !is_shared_string_);
  }
  void start_formula();
  void end_formula();
  void end_cell();
  void read_plain_cells();
  const char* read_plain_cell(const char* at, const char* end);
  Status read_ahead();

  const sheet::Book* book_;
  std::string path_;
  const sheet::Strings* strings_;
  sheet::Grid* grid_;
  sheet::XmlPart part_;
  Alternatives alternatives_;

  /// How many of the open elements are the expected ones, from `<worksheet>` to `<is>`.
  std::size_t depth_ = 0;
  /// The reader's own depth at the open `<is>`.
  std::size_t string_depth_ = 0;
  /// The start of this row showed that the one before it was whole.
  std::optional<RowStart> next_row_;
  std::size_t last_line_ = 0;
  /// The row has not said which it is, but its first cell may.
  bool is_line_assumed_ = false;
  bool reads_plain_cells_;

  sheet::StoredCell cell_;
  std::size_t next_column_ = 0;
  bool is_shared_string_ = false;
  bool has_inline_string_ = false;
  /// In the grid's text: where the cell begins, and where the `<v>` or `<t>` that is open does.
  std::size_t cell_start_ = 0;
  std::optional<std::size_t> run_start_;

  bool is_in_formula_ = false;
  std::string formula_;
  /// A shared formula is spelled only in its first cell. By their numbers, whether each sums the rows above.
  std::size_t shared_formula_ = 0;
  std::vector<bool> shared_totals_;

  std::unique_ptr<sheet::XmlPart> ahead_;
  bool is_skipping_ahead_ = false;
};

}  // namespace rowtree::xlsx
