// The one table reader: the rows of any source become records with named, typed fields.
#pragma once

#include <cstdint>
#include <memory>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/invalid_rows.h"
#include "table/field.h"
#include "table/row_sink.h"
#include "table/row_source.h"
#include "table/row_stage.h"
#include "table/settings.h"

namespace rowtree::table {

enum class Next : std::uint8_t {
  record,
  end,
  /// For these three, return the `Step` of the same name and call again.
  need_input,
  paused,
  rewind,
  /// Once, before any record, even if there is none: `shape` is known from here on.
  shape,
  /// With `Settings::shows_dropped_rows`. The record has only its `row`, as the stages left it, which may be ragged.
  dropped,
};

/// Counts `rows_read` (data rows, rejected ones too) and `rows_rejected`. Jobs get one from jobs/table_settings.h.
class Reader {
 public:
  Reader(std::unique_ptr<RowSource> source, Settings settings, RowStages stages, Budget& budget,
         Diagnostics diagnostics);
  ~Reader();

  /// The source's, and one more when all rows are sampled before the first record. A job adds its own further passes.
  [[nodiscard]] int passes() const;

  Next next();
  /// It is the same object for the reader's whole life.
  [[nodiscard]] const Record& record() const;
  [[nodiscard]] const Shape& shape() const;
  /// After `Next::dropped`: `Verdict::left_out` or `Verdict::invalid`.
  [[nodiscard]] Verdict verdict() const;

  /// Treats the current record as an invalid row. Its descendants are then rejected too.
  void reject(const Fault& fault);

  /// Call before returning `Step::rewind` for a pass of your own: the same records come again, without `Next::shape`,
  /// and without the warnings and rejected rows of the first time.
  void restart();

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace rowtree::table
