// One sheet of a workbook, as a source of rows. It asks for one part after another:
//
//   _rels/.rels, workbook.xml and its relationships, styles, shared strings, a look at some sheets, the chosen sheet
//
// Its rows are those of the CSV file that a spreadsheet would save: alike in width, and with the empty ones between.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/input.h"
#include "base/limits.h"
#include "base/name_table.h"
#include "formats/xlsx/cell_values.h"
#include "formats/xlsx/parts.h"
#include "formats/xlsx/shared_strings.h"
#include "formats/xlsx/sheet_reader.h"
#include "formats/xml/reader.h"
#include "pipeline/row_source.h"

namespace rowtree::xlsx {

/// A workbook's files, by paths in which letter case and percent signs make no difference.
class Package {
 public:
  void add(std::string_view path, Input& input);
  /// Null if there is none.
  [[nodiscard]] Input* find(std::string_view path) const;

 private:
  NameMap index_by_path_;
  std::vector<Input*> inputs_;
};

struct ReadSettings {
  /// A name, or else a position from 1.
  std::optional<std::string> sheet;
  /// It was given as a number, so it is a position, or else a name.
  bool prefers_position = false;
  std::vector<std::string> null_values;
  /// How many rows with values settle the sheet's width. A later, wider one is as invalid as it would be in CSV.
  std::size_t rows_for_width = 1000;
};

class WorkbookReader {
 public:
  WorkbookReader(Package package, ReadSettings settings, const Limits& limits, Budget& budget, Diagnostics diagnostics);

  /// `need_input` and `rewind` are about `input`.
  Status next();
  [[nodiscard]] Input& input() const { return *input_; }
  /// These two hold once `next` has given a row or the end.
  [[nodiscard]] const table::Row& row() const { return *row_; }
  [[nodiscard]] const std::string& sheet_name() const { return workbook_.sheets[chosen_].name; }
  [[nodiscard]] std::vector<std::string> visible_sheets() const {
    std::vector<std::string> names;
    for (std::size_t at = 0; at < workbook_.sheets.size(); ++at) {
      if (!workbook_.sheets[at].is_hidden && worksheet_at(at) != nullptr) names.push_back(workbook_.sheets[at].name);
    }
    return names;
  }

 private:
  enum class Stage : std::uint8_t { package, workbook, relationships, styles, strings, width, other_sheet, rows };

  Status next_row();
  Status prepare();
  /// Each returns false when it needs more input.
  bool read_stage();
  bool look_at_sheet(std::size_t most_rows);
  void begin_next_stage();
  void open(Stage stage, std::string_view path, bool is_required);
  void open_sheet(Stage stage, std::size_t index);
  [[nodiscard]] const Relationships::Target* worksheet_at(std::size_t index) const;
  [[nodiscard]] std::size_t choose_sheet() const;
  void describe_sheets() const;

  Package package_;
  ReadSettings settings_;
  const Limits* limits_;
  Budget* budget_;
  Diagnostics diagnostics_;

  Stage stage_ = Stage::package;
  std::string path_;
  Input* input_ = nullptr;
  /// Null when the stage has no part to read.
  std::unique_ptr<xml::Reader> xml_;
  std::unique_ptr<Relationships> relationships_;
  WorkbookPart workbook_;
  Styles styles_;
  SharedStrings strings_;
  Book book_;

  std::unique_ptr<SheetReader> sheet_;
  std::size_t chosen_ = 0;
  /// The sheet being looked at, and the rows with values seen in it.
  std::size_t looked_at_ = 0;
  std::size_t rows_seen_ = 0;
  /// Of the widest among the chosen sheet's first rows.
  std::size_t width_ = 0;
  std::vector<std::string_view> others_with_data_;

  const table::Row* row_ = nullptr;
  table::Row empty_row_;
  PaddedView empty_cell_;
  bool is_row_waiting_ = false;
};

}  // namespace rowtree::xlsx
