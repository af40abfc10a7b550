// The readers of a mapping's tables, which are read in turns, and more than once.
#pragma once

#include <memory>
#include <vector>

#include "base/input.h"
#include "stages/reader.h"
#include "to_xml/mapped/compile/columns.h"
#include "to_xml/mapped/run/lookup.h"

namespace rowtree::mapped {

class Tables {
 public:
  struct Table {
    std::unique_ptr<table::Reader> reader;
    Input* input = nullptr;
    Diagnostics diagnostics;
    /// Where a lookup's rows go. Its parent's reader owns it.
    Lookup* lookup = nullptr;
    /// In this pass, rejected ones too.
    std::uint64_t rows = 0;
    /// Tell whether a later pass saw the rows of the first. An array of objects has no other way to say so.
    std::uint64_t digest = 0;
    std::optional<std::uint64_t> first_digest;
    bool must_rewind = false;
    bool has_ended = false;
  };

  /// `current` tells the driver which input to feed, and to blame.
  explicit Tables(Input*& current) : current_(&current) {}

  /// Each goes before those that were added earlier. So a table's lookups, which its reader needs, can be made first.
  void add(Table table);
  const Table& operator[](std::size_t table) const { return tables_[table]; }
  void select(std::size_t table) { *current_ = tables_[table].input; }
  /// For messages. Empty for the main table, whose file goes without saying.
  [[nodiscard]] std::string file_of(std::size_t table) const {
    return table > 0 ? tables_[table].input->source().file : "";
  }

  /// `Status::shape` once all are known and the lookups are read, and until then a reason to stop.
  Status read_headings();
  [[nodiscard]] std::span<const Fields> fields() const { return fields_; }

  Status next(std::size_t table);
  [[nodiscard]] bool has_ended(std::size_t table) const { return tables_[table].has_ended; }
  void restart(std::size_t table);

 private:
  Input** current_;
  std::vector<Table> tables_;
  /// They are read from the last to the first.
  std::vector<Table> lookups_;
  std::size_t lookups_read_ = 0;
  std::vector<Fields> fields_;
  /// The lookups' counts, while a rewind of the main table has set the job's to zero.
  Counts lookup_counts_;
  bool has_rewound_ = false;
};

[[noreturn]] void fail_changed(std::uint64_t line);

}  // namespace rowtree::mapped
