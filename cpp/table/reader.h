// The one table reader: CSV rows become records with named, typed fields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/context.h"
#include "csv/row.h"
#include "table/field.h"
#include "table/needs.h"
#include "table/row_sink.h"

namespace rowtree::table {

enum class Next : std::uint8_t {
  /// Once, before any record, even if there is none: `types` is known from here on.
  shape,
  record,
  end,
  /// For these three, return the `Step` of the same name and call again.
  need_input,
  paused,
  rewind,
};

/// Reads every option of reading CSV. Counts `rows_read` (data rows, rejected ones too) and `rows_rejected`.
class Reader {
 public:
  explicit Reader(Context& context, Needs needs = {});
  ~Reader();

  /// 2 when it surveys the whole input before the first record, else 1. A job adds its own further passes.
  [[nodiscard]] int passes() const;

  Next next();
  [[nodiscard]] const Record& record() const;
  /// An empty input with no `fields` has one type with no fields.
  [[nodiscard]] std::span<const RecordType> types() const;

  /// Of the heading row, or 0 when there is none.
  [[nodiscard]] std::uint64_t heading_line() const;

  /// Treats the current record as an invalid row, by `onInvalidRow`. Its descendants are then rejected too.
  void reject(const char* code, std::string_view reason, bool has_bad_date = false);

  /// Call before returning `Step::rewind` for a pass of your own: the same records come again, without `Next::shape`.
  /// Set `report.muted` for one of the two passes, or its rejected rows are reported twice.
  void restart();

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace rowtree::table
