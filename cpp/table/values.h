// Turns a row's cells into the values of its record type's fields.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/context.h"
#include "csv/row.h"
#include "table/field.h"
#include "table/needs.h"

namespace rowtree::table {

/// Why a row is invalid.
struct Fault {
  const char* code = "";
  std::string reason;
  bool has_bad_date = false;
};

class Values {
 public:
  Values(const Context& context, const RecordType& type, Needs needs);

  /// False when the row is invalid; `fault` then says why.
  bool read(const csv::Row& row, Fault& fault) {
    if (is_verbatim_ && row.cells.size() == type_->imported && row.cells.size() == type_->width) [[likely]] {
      values_ = row.cells;
      filled_ = values_.size();
      most_bytes_ = row.text.size();
      return true;
    }
    return check_width(row, fault) && convert(row, fault);
  }

  [[nodiscard]] std::span<const PaddedView> values() const { return values_; }
  [[nodiscard]] std::size_t filled() const { return filled_; }
  [[nodiscard]] std::size_t most_bytes() const { return most_bytes_; }

 private:
  bool check_width(const csv::Row& row, Fault& fault) const;
  bool convert(const csv::Row& row, Fault& fault);
  bool append_typed(const Field& field, std::string_view cell, Fault& fault);

  const RecordType* type_;
  Needs needs_;
  bool is_ragged_;
  /// The fields are the columns, in their order.
  bool is_in_order_ = true;
  /// And all of them are text.
  bool is_verbatim_ = true;
  Buffer input_origin_;
  Buffer typed_text_;
  std::vector<PaddedView> converted_;
  /// `converted_` is empty from here on, so that a short row costs only its own cells.
  std::size_t converted_end_ = 0;
  std::span<const PaddedView> values_;
  std::size_t filled_ = 0;
  std::size_t most_bytes_ = 0;
  std::size_t max_record_bytes_;
};

}  // namespace rowtree::table
