// Where rows come from. Any source feeds the table stages (stages/reader.h), and through them any sink.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/invalid_rows.h"
#include "pipeline/row.h"
#include "pipeline/status.h"

namespace rowtree::table {

/// The stages count the rows, and leave out titles, empty rows and the footer: a source gives all that it has.
class RowSource {
 public:
  RowSource() = default;
  RowSource(const RowSource&) = delete;
  RowSource& operator=(const RowSource&) = delete;
  virtual ~RowSource() = default;

  virtual Status next() = 0;
  /// After `Status::row`. It is the same object for the source's whole life.
  [[nodiscard]] const Row& row() const { return row_; }
  /// The input is about to come again from its start. The same rows follow, without the warnings of the first time.
  virtual void restart() = 0;

  /// Before the first row: its cells are wanted as they are written, and not as the table that they may spell.
  virtual void keep_as_written() {}

  /// How often it reads its input to give its rows once.
  [[nodiscard]] virtual int passes() const { return 1; }
  /// It may restart before its end, at no cost but the reading, and still gives each warning once.
  [[nodiscard]] virtual bool restarts_freely() const { return false; }
  /// Asked once `next` has given a row or the end. Nothing when the headings are to be found among the rows. With
  /// headings, every row is data, an empty one too.
  [[nodiscard]] virtual std::optional<std::span<const std::string>> headings() const { return {}; }
  /// A cell's name for messages, such as `Members!C14`, if it has one. `column` is from 0.
  [[nodiscard]] virtual std::string place(std::uint64_t /*line*/, std::size_t /*column*/) const { return {}; }
  /// Its rows end at their last filled cell, as a sheet's do, so that none is too short. Asked when `headings` is.
  [[nodiscard]] virtual bool is_ragged() const { return false; }
  /// Of the fault that a cell of `CellType::unreadable` causes.
  [[nodiscard]] virtual const char* unreadable_code() const { return "CSV_BAD_VALUE"; }
  /// For a source that sets `Row::malformed_cell`.
  [[nodiscard]] virtual Fault describe_malformed(const Row& /*row*/) const { return {}; }

 protected:
  /// For `next` to fill.
  Row& current() { return row_; }

 private:
  Row row_;
};

}  // namespace rowtree::table
