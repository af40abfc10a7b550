// The pass that turns documents into the rows of their related tables. The outline reads them again, so each value
// comes with its path, and costs the same however many tables there are.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/xml/writer.h"
#include "from_xml/related/plan.h"
#include "pipeline/row.h"
#include "pipeline/status.h"

namespace rowtree::related {

/// It is used as a `flatten::TablePass` is.
class Rows final : Outline::Watcher {
 public:
  /// Both must outlive it.
  Rows(Outline& outline, const Plan& plan, const Limits& limits);

  Status peek();
  [[nodiscard]] std::size_t table() const { return row_table_; }
  void take(table::Row& row) {
    row = row_;
    has_row_ = false;
  }
  void begin_file(Diagnostics diagnostics);
  void restart(Diagnostics diagnostics);
  void count_lines() { counts_lines_ = true; }

  [[nodiscard]] static int passes() { return 1; }
  [[nodiscard]] std::span<const std::string> headings(std::size_t table) const { return tables_[table].headings; }
  [[nodiscard]] std::uint64_t record_count() const { return record_count_; }

 private:
  /// A cell's text follows it.
  struct Cell {
    Id column;
    std::uint32_t size;
    table::CellType type;
  };
  /// So many bytes of cells follow it.
  struct Head {
    std::uint64_t line;
    Id table;
    std::uint32_t size;
  };
  struct Filling {
    std::vector<std::string> headings;
    /// Of its open record. A path cannot lie inside itself, so there is one at most.
    Buffer cells;
    std::uint64_t line = 0;
    std::uint64_t id = 0;
    std::uint64_t id_before_file = 0;
  };
  struct Open {
    Id path = Outline::kDocument;
    /// Its child elements so far, and its runs of text among them.
    std::uint64_t children = 0;
    table::CellType type = table::CellType::unknown;
    bool is_filled = false;
  };

  void start(Id element) override;
  void tag(Id element, xml::Reader& reader) override;
  void attribute(Id attribute, PaddedView value) override;
  void text(PaddedView text, bool is_blank) override;
  void end(Id element) override;
  [[nodiscard]] bool needs_indentation() const override { return needs_tags_ || counts_lines_; }
  [[nodiscard]] bool is_full() const override { return complete_.size() >= kCompleteBytes; }

  const Route& route_of(Id path) const;
  void begin_node(const Route& route, Open& parent);
  void end_record(const Route& route);
  void end_run(Open& parent);
  void put(Id table, Id column, PaddedView text, table::CellType type = table::CellType::unknown);
  void put_number(Id table, Id column, std::uint64_t number);
  void check_size(std::size_t bytes) const;
  void unpack_row();

  /// Few enough rows to stay in the processor's cache until they are written.
  static constexpr std::size_t kCompleteBytes = 32 << 10;

  Outline* outline_;
  const Plan* plan_;
  std::size_t most_bytes_;
  std::vector<Filling> tables_;
  std::vector<Open> open_;
  /// The text since the latest tag, or all the inner XML so far.
  Buffer run_;
  bool is_run_blank_ = true;
  /// How many elements are open inside inner XML, and one for its own element.
  std::size_t xml_depth_ = 0;
  /// The reader has refused every character that the writer would remove.
  std::uint64_t characters_removed_ = 0;
  xml::Writer xml_{run_, {}, characters_removed_};
  Buffer digits_;

  /// The rows that wait to be taken.
  Buffer complete_;
  std::size_t taken_ = 0;
  std::vector<PaddedView> cells_;
  std::vector<table::CellType> types_;
  table::Row row_;
  std::size_t row_table_ = 0;
  std::uint64_t record_count_ = 0;
  bool needs_tags_ = false;
  bool counts_lines_ = false;
  bool has_row_ = false;
  /// The outline has used up the input, and may not read on until there is more.
  bool is_waiting_ = false;
  bool is_at_end_ = false;
};

}  // namespace rowtree::related
