// The values outside the records, each given to all rows inside the ancestor that holds it.
//
// An ancestor is read as a record is, without the records and ancestors in it. Where all its values come before those,
// they are complete in time. Otherwise a pass of its own looks ahead, and keeps them for each such ancestor in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "formats/xml/stencil_reader.h"
#include "from_xml/flatten/row_builder.h"
#include "pipeline/status.h"
#include "select/document.h"

namespace rowtree::flatten {

class AncestorColumns {
 public:
  /// Conditions are left to `OuterColumns`.
  static bool takes(const Layout& layout, const Column& column);

  /// All that is passed must outlive it.
  AncestorColumns(const Layout& layout, std::span<const Column> columns, const select::Prefixes& prefixes,
                  select::Document& document, Budget& budget);

  [[nodiscard]] bool empty() const { return taken_.empty(); }
  [[nodiscard]] bool looks_ahead() const { return looks_ahead_; }
  [[nodiscard]] bool has_matched(Id column) const;

  /// For another file, and for the same one again.
  void begin_file();
  void restart();
  /// Until this is false, call `look_ahead`. That gives `Status::need_input`, and at last `Status::rewind`.
  [[nodiscard]] bool must_look_ahead() const { return phase_ != Phase::rows; }
  Status look_ahead();

  /// An event outside the records. True at the end of an ancestor that has values and no record, and so needs a row.
  bool take(xml::Event event);
  /// At a record's start tag.
  void begin_record();
  /// After either, sets their cells of `row`, unless those are the same as the last time. They last until the next
  /// event outside a record.
  void fill(std::span<PaddedView> row) {
    if (has_changed_) fill_anew(row);
  }

 private:
  enum class Phase : std::uint8_t { before, looking_ahead, rows };

  struct Level {
    Level(const Layout& whole, const Ancestor& found, const select::Prefixes& prefixes, select::Document& document);

    const Ancestor* ancestor;
    Buffer name;
    /// Its own columns, whose paths start at it, and the table's column that each of them fills.
    Layout layout;
    std::vector<Id> targets;
    std::vector<Id> children;
    select::Record record;
    std::optional<RowBuilder> builder;
    /// The cells of the open element or, if it is late, of all in the document. Each follows its size.
    Buffer kept;
    std::size_t read_at = 0;
    std::vector<PaddedView> cells;
    bool is_late = false;
    /// Of the open element.
    bool is_reading = false;
    bool has_rows = false;
  };

  void add_column(Id column, const select::Prefixes& prefixes);
  void start();
  bool end();
  void enter(Level& level);
  void pass_over_child();
  void complete(Level& level);
  static void read_kept(Level& level);
  void check_size(const Level& level) const;
  bool skip_records();
  void fill_anew(std::span<PaddedView> row);

  const Layout* layout_;
  std::span<const Column> columns_;
  select::Document* document_;
  Lease lease_;
  std::vector<Id> taken_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::vector<Id> roots_;
  /// The levels by parent, namespace and name. Entry 0 stands for the document.
  NameTable names_;
  std::vector<Id> level_by_name_;
  /// As entries of `names_`. They are the outermost elements, so the reader is deeper only in an element beside them.
  std::vector<Id> open_;
  /// It has just ended, and has a row of its own.
  const Level* ended_ = nullptr;
  Phase phase_ = Phase::rows;
  bool looks_ahead_ = false;
  bool has_changed_ = true;

  // Only for looking ahead.
  select::Matcher records_;
  xml::StencilReader stencils_;
  std::optional<Diagnostics> diagnostics_;
  std::size_t record_depth_ = 0;
  Id record_path_ = kNone;
  bool is_after_record_ = false;
};

}  // namespace rowtree::flatten
