// A mapping's main table, where several files or sheets fill it. Each has its own dialect, header and totals, and their
// rows are appended by column name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/ports.h"
#include "base/value.h"
#include "stages/reader.h"

namespace rowtree {

/// The first file is the job's main input, and the option `appended` names the others. It makes `Ports::current` an
/// input without bytes, whose name is always that of the latest row's file, so that messages about a row say so.
class JoinedRows final : public table::RowSource {
 public:
  static bool is_needed(const Value& options) { return options.has("appended"); }

  /// It takes from `settings` all that concerns a file's layout, and leaves what concerns the fields.
  JoinedRows(const Value& options, Ports& ports, table::Settings& settings);

  Status next() override;
  void restart() override;
  [[nodiscard]] int passes() const override { return kMostPasses; }
  [[nodiscard]] std::optional<std::span<const std::string>> headings() const override { return headings_; }
  [[nodiscard]] Fault describe_malformed(const table::Row& row) const override;

 private:
  /// That of a tree's outline, and that of the rows.
  static constexpr int kMostPasses = 2;

  struct Lane {
    Input* input = nullptr;
    std::string sheet;
    std::unique_ptr<table::Reader> reader;
    /// For each of its fields.
    std::vector<std::size_t> columns;
    bool must_restart = false;
  };

  Status list_lanes();
  Status read_header(Lane& lane);
  void match_columns(Lane& lane);
  void name(const Lane& lane);
  void arrange(const Lane& lane, bool is_valid);

  const Value* options_;
  Ports* ports_;
  table::Settings layout_;
  std::vector<Input*> unlisted_;
  std::vector<std::string> sheets_;
  std::vector<Lane> lanes_;
  std::size_t headers_read_ = 0;
  std::size_t current_ = 0;
  const Lane* named_ = nullptr;
  Input label_;
  std::vector<std::string> headings_;
  std::vector<PaddedView> cells_;
  std::vector<table::CellType> types_;
  std::vector<std::uint32_t> percentages_;
};

}  // namespace rowtree
