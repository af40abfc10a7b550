// Where a table's records go: CSV, a workbook, JSON, objects, XML.
#pragma once

#include <cstddef>
#include <span>

#include "base/buffer.h"
#include "pipeline/field.h"
#include "pipeline/row.h"

namespace rowtree::table {

/// A row that has been through the table stages. Its views last until the next one, or until the job returns.
struct Record {
  /// An index into `Shape::types`. A hierarchy's records come parent first, each followed by its descendants.
  std::size_t type = 0;
  /// One for each imported field. A text field's is its cell; a typed field's is canonical, or empty for a blank.
  std::span<const PaddedView> values;
  /// The values from here on are empty.
  std::size_t filled = 0;
  /// At least the size of all values together.
  std::size_t most_bytes = 0;
  /// The line, the original text and the cells as written (`Field::column`; a ragged row may lack some).
  const Row* row = nullptr;
};

/// It writes to an output that it was given. The loop (jobs/convert/target.h) counts the rows and pauses.
class RowSink {
 public:
  RowSink() = default;
  RowSink(const RowSink&) = delete;
  RowSink& operator=(const RowSink&) = delete;
  virtual ~RowSink() = default;

  /// Once, before any record, even if there is none. `shape` outlives the sink's last call.
  virtual void begin(const Shape& shape) = 0;
  virtual void write(const Record& record) = 0;
  /// Goes on with what `begin` or `write` left for another chunk. After false, the job pauses and calls it again.
  virtual bool catch_up() { return true; }
  /// Whenever the job returns or fails: moves to the output what is final.
  virtual void flush() {}
  /// After the last record of each file or sheet.
  virtual void end_file() {}
  /// After all files. `begin` has not been called if every one has failed.
  virtual void finish() {}

  // Among several files, these mirror jobs/job.h. If the file that is undone had called `begin`, the next calls it.
  virtual void begin_file() {}
  virtual void undo_file() {}
  virtual void write_failed_file() {}
};

}  // namespace rowtree::table
