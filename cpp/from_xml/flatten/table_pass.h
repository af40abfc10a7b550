// The pass that turns documents into rows, of one table or of several at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "from_xml/flatten/flattener.h"
#include "from_xml/flatten/nested_rows.h"
#include "pipeline/row_source.h"

namespace rowtree::flatten {

class TablePass {
 public:
  /// Each layout is complete. They and `prefixes`, which their columns use, must outlive it.
  TablePass(std::span<const Layout> layouts, const select::Prefixes& prefixes, select::Document& document,
            const Limits& limits, Budget& budget);

  /// Reads on to a row, of whichever table, and stays there until the row is taken. It may ask for a rewind first.
  Status peek();
  /// How often it reads a file to give its rows once.
  [[nodiscard]] int passes() const;
  [[nodiscard]] std::size_t table() const { return complete_.back()->number; }
  /// Its cells last until the next `peek`.
  void take(table::Row& row) {
    row = row_;
    has_row_ = false;
  }
  void begin_file(Diagnostics diagnostics);
  /// The same file is about to come again, or is given up.
  void restart(Diagnostics diagnostics);
  /// Rows get the line of their record.
  void count_lines() { counts_lines_ = true; }

  [[nodiscard]] std::span<const std::string> headings(std::size_t table) const { return tables_[table]->headings; }
  /// Of all tables, since the last restart.
  [[nodiscard]] std::uint64_t record_count() const { return record_count_; }
  /// After the last document.
  void warn(Diagnostics diagnostics) const;

 private:
  struct Table {
    Flattener flattener;
    const Layout* layout;
    std::size_t number;
    std::vector<std::string> headings;
    /// In place of the flattener's own records, if those inside others get rows too.
    std::unique_ptr<NestedRows> nested_rows;
    /// Of the first record inside another whose values no column takes, else 0.
    std::uint64_t nested_line = 0;
    /// The start tag that began its latest record, or was last found inside that.
    std::uint64_t latest_tag = 0;
    /// Where the latest record starts.
    std::uint64_t line = 0;
    /// Of the latest record: the path that picked it, and its number among those of all tables.
    Id path = kNone;
    std::uint64_t record_number = 0;
    /// A sibling of that name is a record too, with the same values from outside, and of no use to another table.
    bool is_model = false;
  };

  bool read_by_stencil();
  bool read_events();
  void hand_on(xml::Event event);
  void start(bool is_matched);
  void begin_record(Table& table, Id path);
  void end_record(Table& table);
  void learn(const Table& table);
  void check_listing();
  void note_nested(Table& table);
  void check_for_other_records();

  select::Document* document_;
  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<Table*> table_by_path_;
  select::Matcher records_;
  /// The tables that look outside their records, those in a record, and those whose record has rows left to give.
  std::vector<Table*> looking_outside_;
  std::vector<Table*> in_record_;
  std::vector<Table*> nesting_;
  std::vector<Table*> complete_;
  select::SeenPaths seen_;
  /// The same for one file, up to its first record, and where to say what it has shown.
  select::SeenPaths seen_in_file_;
  std::optional<Diagnostics> file_diagnostics_;
  /// A record inside this table's has just started, which is a mere field of that name unless a child follows.
  Table* may_nest_ = nullptr;
  std::uint64_t tag_count_ = 0;
  xml::StencilReader stencils_;
  /// By stencil.
  std::vector<std::vector<select::Record::Repeated>> models_;
  /// Its record has ended, and the stencils have the next turn.
  Table* repeating_ = nullptr;
  table::Row row_;
  std::uint64_t record_count_ = 0;
  bool counts_lines_ = false;
  bool may_look_ahead_ = true;
  /// `records_` is handed the tags inside records too.
  bool matches_inside_ = false;
  bool has_row_ = false;
  bool is_at_end_ = false;
};

/// One table of a pass. It pauses at a row of another.
template <class Pass>
class TableRows final : public table::RowSource {
 public:
  TableRows(Pass& pass, std::size_t table, Diagnostics diagnostics)
      : pass_(&pass), table_(table), diagnostics_(diagnostics) {}

  Status next() override {
    const Status read = pass_->peek();
    if (read != Status::row) return read;
    if (pass_->table() != table_) return Status::paused;
    pass_->take(current());
    return read;
  }
  [[nodiscard]] int passes() const override { return pass_->passes(); }
  void restart() override { pass_->restart(diagnostics_.for_repeat()); }
  [[nodiscard]] std::optional<std::span<const std::string>> headings() const override {
    return pass_->headings(table_);
  }

 private:
  Pass* pass_;
  std::size_t table_;
  Diagnostics diagnostics_;
};

}  // namespace rowtree::flatten
