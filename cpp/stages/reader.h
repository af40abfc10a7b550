// The one table reader: the rows of any source become records with named, typed fields.
#pragma once

#include <cstdint>
#include <memory>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/invalid_rows.h"
#include "pipeline/field.h"
#include "pipeline/row_sink.h"
#include "pipeline/row_source.h"
#include "pipeline/row_stage.h"
#include "pipeline/settings.h"

namespace rowtree::table {

/// Counts `rows_read` (data rows, rejected ones too) and `rows_rejected`. Jobs get one from jobs/table_settings.h.
class Reader {
 public:
  Reader(std::unique_ptr<RowSource> source, Settings settings, RowStages stages, Budget& budget,
         Diagnostics diagnostics);
  ~Reader();

  /// The source's, and one more when all rows are sampled before the first record. A job adds its own further passes.
  [[nodiscard]] int passes() const;

  Status next();
  /// It is the same object for the reader's whole life.
  [[nodiscard]] const Record& record() const;
  [[nodiscard]] const Shape& shape() const;
  /// After `Status::dropped`: `Verdict::left_out` or `Verdict::invalid`.
  [[nodiscard]] Verdict verdict() const;

  /// Treats the current record as an invalid row. Its descendants are then rejected too.
  void reject(const Fault& fault);

  /// Call before returning `Status::rewind` for a pass of your own: the same records come again, without
  /// `Status::shape`, and without the warnings and rejected rows of the first time.
  void restart();

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace rowtree::table
