// The tables of documents that are trees. What they are may depend on all files, and their rows come interleaved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/diagnostics.h"
#include "base/value.h"
#include "pipeline/row_source.h"
#include "pipeline/settings.h"

namespace rowtree::table {

class TreeReader {
 public:
  TreeReader() = default;
  TreeReader(const TreeReader&) = delete;
  TreeReader& operator=(const TreeReader&) = delete;
  virtual ~TreeReader() = default;

  /// The options leave something open, which a first sweep over all files must settle.
  [[nodiscard]] virtual bool needs_outline() const = 0;
  virtual void begin_outline() = 0;
  /// Reads the current file in that sweep.
  virtual Status outline() = 0;

  /// Before each later sweep.
  virtual void begin_tables(Diagnostics diagnostics) = 0;
  /// A run's only table has an empty name.
  [[nodiscard]] virtual std::span<const std::string> names() const = 0;
  [[nodiscard]] virtual const Value& options_of(std::size_t table) const = 0;

  virtual void begin_file(Diagnostics diagnostics) = 0;
  /// The source pauses at a row of another table. Counting lines takes time, so its rows have them only if asked.
  virtual std::unique_ptr<RowSource> open(std::size_t table, Settings& settings, bool needs_lines,
                                          Diagnostics diagnostics) = 0;
  /// After a source has paused: the table whose row waits, else `kNone`.
  virtual std::size_t waiting_table() = 0;
  /// Of all tables, in this file. A record may give several rows.
  [[nodiscard]] virtual std::uint64_t record_count() const = 0;
  virtual void undo_file() = 0;

  /// After the last file: reports on the tables, which have got so many rows.
  virtual void finish(std::span<const std::uint64_t> rows_written) = 0;
};

}  // namespace rowtree::table
