// Turns elements that hold a key and a value into one column for each key: `Data[@Name="User"]`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "from_xml/flatten/roles.h"

namespace rowtree::flatten {

/// The distinct keys, in order of first appearance. The record may not be known yet, so it collects them wherever a
/// path ends in the names of a pivot's.
class PivotKeys final : public Outline::Watcher {
 public:
  struct Key {
    Id path = kNone;
    std::string text;
  };

  PivotKeys(const Outline& outline, const Limits& limits) : outline_(&outline), limits_(&limits) {}

  void look_for(const Pivot& pivot);
  [[nodiscard]] std::span<const Key> all() const { return keys_; }

  void start(Id element) override;
  void attribute(Id attribute, PaddedView value) override;
  void text(PaddedView text, bool is_blank) override;
  void end(Id element) override;
  [[nodiscard]] bool needs_indentation() const override { return has_nested_key_; }

 private:
  bool is_key(Id path) { return (path < is_key_.size() ? is_key_[path] : classify(path)) != 0; }
  std::uint8_t classify(Id path);
  void add(Id path, PaddedView key);
  void check_size(std::size_t bytes) const;

  const Outline* outline_;
  const Limits* limits_;
  /// From the record to each pivot's key.
  std::vector<std::vector<select::Step>> endings_;
  std::vector<std::uint8_t> is_key_;
  NameTable known_;
  std::vector<Key> keys_;
  std::size_t bytes_ = 0;
  /// Where the text of each open key starts.
  std::vector<std::size_t> open_;
  Buffer text_{" "};
  Id latest_key_ = kNone;
  /// Some key has child elements.
  bool has_nested_key_ = false;
};

/// The columns of a layout's pivots, each found at its element. That gets the role `taken`.
Columns pivot_columns(const Outline& outline, const PivotKeys& keys, const Layout& layout,
                      const select::Prefixes& prefixes, Roles& roles, Diagnostics diagnostics);

/// `[{ path, key, value }]`, for the repeated elements among the found columns that look like a key and a value.
Value suggest_pivots(const Outline& outline, const Layout& layout);

}  // namespace rowtree::flatten
