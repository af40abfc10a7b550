// Works out a table's record types, their fields and the fields' types, from the options and from sampled rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "layout/header.h"
#include "pipeline/field.h"
#include "pipeline/names.h"
#include "pipeline/row_stage.h"
#include "stages/fields.h"

namespace rowtree::table {

class ShapeFinder {
 public:
  /// With `widens`, filled cells past the last heading make further columns, as they do in a sheet.
  ShapeFinder(const Settings& settings, const Header& header, const RowStages& stages, bool widens,
              Diagnostics diagnostics);

  /// Whether rows must be seen before `close`; and whether that is every row of the file.
  [[nodiscard]] bool wants_sample() const;
  static bool wants_every_row(const Settings& settings, const RowStages& stages);

  void sample(const Row& row);
  /// Settles types and spellings. No field changes after this.
  void close();

  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// After `close`: the columns that have no field because they were empty.
  [[nodiscard]] std::span<const std::size_t> spacers() const { return spacers_; }
  /// A hierarchy's `recordTypeField` in `row`, trimmed.
  [[nodiscard]] std::string_view type_value(const Row& row) const;
  /// The index of the row's type, else `kNone`. A type's first row may settle its width.
  std::size_t type_of(const Row& row);

 private:
  struct Sampling {
    bool is_on = false;
    /// Values count toward the spelling even once the column is known to be text.
    bool takes_every_vote = false;
    /// Of a column under the table's `dateFormat`: what it is without.
    std::unique_ptr<Profile> own_dates;
  };

  struct Progress {
    /// Its fields are one for each column, not listed.
    bool is_discovered = false;
    std::uint64_t rows_sampled = 0;
    /// One for each field.
    std::vector<Sampling> samplings;
    /// Of a discovered type's first row.
    std::uint64_t first_line = 0;
    bool has_other_spelling = false;
  };

  void add_type(std::string_view value, std::string_view name, const FieldList& fields);
  void add_listed_types(std::span<const RecordTypeSettings> listed);
  void find_type_column(std::string_view type_field);
  std::size_t discover_type(const Row& row);
  [[nodiscard]] bool may_be_read_as_typed(const Field& field) const;
  [[nodiscard]] bool is_sampled(const Field& field) const;
  [[nodiscard]] bool may_have_own_dates(const Field& field) const;
  void keep_own_dates(RecordType& type, Progress& progress);
  void settle(Field& field, const Value& null_values);
  [[nodiscard]] Value likely_null_values() const;
  void leave_out_spacers();
  void warn_of_unused_options() const;
  void check_child_names(const RecordType& type) const;

  const Settings* settings_;
  const Header* header_;
  const RowStages* stages_;
  Diagnostics diagnostics_;
  FieldBinder binder_;
  bool is_ragged_;
  bool widens_;
  Shape shape_;
  std::vector<RecordType>& types_ = shape_.types;
  std::vector<Progress> progress_;
  std::vector<std::size_t> spacers_;
  /// `kNone` in a flat table.
  std::size_t type_column_ = kNone;
  bool discovers_types_ = false;
  NameMap types_by_value_;
  NameMap types_by_folded_value_;
  Buffer scratch_;
};

}  // namespace rowtree::table
