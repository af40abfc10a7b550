// How rows are to be read as a table. Its views are of the job's options (jobs/table_settings.h).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/invalid_rows.h"
#include "base/limits.h"
#include "pipeline/field.h"

namespace rowtree::table {

/// An item of `fields`, or of `overrides`. What it leaves out stays as it was.
struct FieldSettings {
  std::string_view heading;
  std::vector<std::string_view> aliases;
  /// From 0. An override has none.
  std::size_t column = kNone;
  /// `column` was given, and is not just the field's place in the list.
  bool has_position = false;
  bool is_optional = false;
  std::string_view name;
  std::optional<Type> type;
  std::optional<bool> is_imported;
  std::optional<bool> is_required;
  std::optional<std::size_t> key;
  std::optional<std::vector<std::string_view>> null_values;
  Spelling spelling;
};

/// Nothing for one field for each column.
using FieldList = std::optional<std::vector<FieldSettings>>;

struct RecordTypeSettings {
  std::string_view value;
  std::string_view name;
  /// The parent's name. Empty for a top type.
  std::string_view parent;
  FieldList fields;
};

struct HierarchySettings {
  bool is_keyed = false;
  /// What tells the types apart: a column from 0 or, with `kNone`, the field of this name.
  std::size_t type_column = kNone;
  std::string_view type_field;
  /// None when they are to be discovered.
  std::vector<RecordTypeSettings> types;
};

enum class MatchBy : std::uint8_t { heading, heading_at_design, position };

enum class Side : std::uint8_t { first, last };

struct Settings {
  static constexpr std::uint64_t kAllRows = UINT64_MAX;

  Limits limits;
  /// Otherwise nothing is inferred: the header is where the options say, or first, and every row below it is data.
  bool finds_table = true;
  /// Nothing: proven totals are left out, and doubtful ones stop the run.
  std::optional<bool> keeps_totals;
  /// Further tables below the first are appended to it by column name. Otherwise they stop the run.
  bool appends_tables = false;
  /// Nothing: the header is looked for.
  std::optional<std::uint64_t> header_rows;
  /// It overrules `header_rows`.
  std::optional<std::uint64_t> heading_line;
  std::uint64_t data_start_line = 0;
  std::uint64_t data_end_line = UINT64_MAX;
  std::optional<Side> unnamed_columns;
  std::uint64_t footer_rows = 0;
  bool keeps_empty_rows = false;
  std::optional<bool> is_ragged;
  OnInvalidRow on_invalid_row = OnInvalidRow::error;

  bool detects_types = false;
  std::uint64_t sample_rows = 10'000;
  Spelling spelling;
  std::vector<std::string_view> null_values;
  /// Headings or names.
  std::vector<std::string_view> fill_down;
  FieldList fields;
  std::vector<FieldSettings> overrides;
  MatchBy match_by = MatchBy::heading;
  /// The value of `SYS.INPUTFILE`, if there is to be that field.
  std::optional<std::string> input_file;
  bool includes_line = false;
  std::optional<HierarchySettings> hierarchy;

  // The rest is for a job to set.
  /// A row's cells are its values, however many, unless an option or the source's own headings call for fields.
  bool may_omit_fields = false;
  /// It is one of several files, so `overrides` and `fill_down` may name columns that only others have.
  bool may_lack_columns = false;
  /// Samples text fields too, so that their `spelling` serves a caller that reads them as numbers or dates.
  bool samples_text = false;
  /// The source may give numbers and dates as such, so a spelling can matter while every field is text.
  bool has_typed_cells = false;
  /// A number that a JavaScript number would round makes its row invalid.
  bool needs_doubles = false;
  /// Adds two last fields, whose names begin with a NUL: the line and the text by which to reject a record later.
  bool includes_place = false;
  /// A row that is rejected or left out is shown to the caller too, as `Status::dropped`.
  bool shows_dropped_rows = false;
  /// For inspection: every field is sampled, stored fields and record types are adapted to the file instead of being
  /// enforced, and the records end after this many top ones.
  std::optional<std::uint64_t> preview_records;

  [[nodiscard]] bool asks_for_fields() const {
    return fields || !overrides.empty() || hierarchy || detects_types || input_file || includes_line ||
           is_ragged == false || heading_line || unnamed_columns || appends_tables;
  }
  [[nodiscard]] bool inspects() const { return preview_records.has_value(); }
};

}  // namespace rowtree::table
