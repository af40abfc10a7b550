// Gives a record type its fields: those that the options list, or one for each column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "layout/header.h"
#include "pipeline/field.h"
#include "pipeline/names.h"

namespace rowtree::table {

/// `option` names a heading or, with `column`, a position that the file lacks.
[[noreturn]] void fail_missing(const Header& header, std::string_view option, std::string_view heading,
                               std::size_t column = kNone);

class FieldBinder {
 public:
  /// In an inspection, a listed field that the file lacks is left out, and a column that is not listed is added.
  FieldBinder(const Settings& settings, const Header& header, Diagnostics diagnostics);

  /// The column with this heading, case and outer spaces aside, else `kNone`.
  [[nodiscard]] std::size_t find_column(std::string_view heading) const;
  /// Whether an option names the field, which `add_columns` made.
  [[nodiscard]] bool is_named(const Field& field) const;
  [[nodiscard]] bool has_optional_fields() const { return has_optional_fields_; }

  void add_listed(RecordType& type, std::span<const FieldSettings> listed);
  /// Adds a field for each column from the type's width up to `width`.
  void add_columns(RecordType& type, std::size_t width);
  /// Sets the width of a type with listed fields from its first row or the headings, and sees to unlisted columns.
  void settle_width(RecordType& type, std::size_t width, std::uint64_t line);

  /// Applies the options that name a field. For those that a stage has added: the others have had it.
  void apply_named(Field& field);

  /// Once every field is known: fails for an option that names none of them.
  void check_names() const;
  /// Adds `SYS.INPUTFILE` and its like, moves the imported fields to the front and checks that their names are
  /// distinct.
  void finish(RecordType& type) const;

 private:
  /// By its heading, or else by the first of its aliases that the file has.
  [[nodiscard]] std::size_t find_column(const FieldSettings& field) const;
  void check_position_is_meant(const FieldSettings& field, std::size_t place) const;
  [[nodiscard]] Field field_at(std::size_t column) const;
  void add(RecordType& type, Field field);

  const Settings* settings_;
  const Header* header_;
  Diagnostics diagnostics_;
  bool adapts_;
  bool matches_headings_;
  NameIndex columns_;
  NameIndex overrides_;
  /// One character for each override: whether a field took it.
  std::string is_override_used_;
  NameIndex fill_down_;
  std::string is_fill_down_used_;
  std::size_t field_count_ = 0;
  bool has_optional_fields_ = false;
};

}  // namespace rowtree::table
