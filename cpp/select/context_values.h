// Which of the values that were picked outside the records a record gets: the latest of each that is still in force.
//
// A value is held by its innermost ancestor that is still open. When that element ends, the value ends with it if the
// element had records; if not, as with a header beside the list of records, its parent takes the value over.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/budget.h"
#include "base/limits.h"
#include "formats/xml/reader.h"
#include "select/step_tree.h"

namespace rowtree::select {

class ContextValues {
 public:
  /// A value takes the place of an earlier one with the same key.
  struct Key {
    Id column = 0;
    /// The depth of the element at which its path starts, and with which it ends.
    std::uint32_t anchor = 0;
    xml::NamespaceId bare_namespace = xml::kNoNamespace;
    std::string name;

    auto operator<=>(const Key&) const = default;
  };
  struct Held {
    Id path = 0;
    Buffer text;
    /// It only hides the earlier value.
    bool is_absent = false;
    /// It is not for records in another element named like the one that it lay in: that is another group.
    bool is_of_group = false;
    /// Later values have higher ones.
    std::uint64_t number = 0;
    /// The name of the holder's child that it came from.
    std::string came_from;
    bool was_given = false;
    bool has_replaced = false;
  };
  using Holder = std::map<Key, Held>;
  using Entry = Holder::value_type;

  /// What became of a path's values.
  struct Use {
    bool was_given = false;
    /// One that was given took the place of one that no record had.
    bool has_replaced = false;
    /// One came after the last record beside it.
    bool was_late = false;
  };

  ContextValues(std::size_t path_count, const Limits& limits, Budget& budget)
      : uses_(path_count), limits_(&limits), lease_(budget) {}

  void hold(xml::Reader& reader, std::size_t depth, Key key, Held value);
  /// For every element outside the records, and for each record.
  void end_element(const xml::Reader& reader, std::size_t depth);
  /// At a record's start tag. False if the same values are in force as for the last one.
  bool begin_record(const xml::Reader& reader);
  /// For a new document.
  void restart();

  /// After `begin_record`, the innermost first. Their texts last until the next `hold` or `end_element`.
  [[nodiscard]] std::span<Entry* const> in_force(const xml::Reader& reader);
  void give(Held& value);
  [[nodiscard]] const Use& use_of(Id path) const { return uses_[path]; }
  /// Fails if the values, with as many bytes as are still being read, are past a limit.
  void check_size(xml::Reader& reader, std::size_t pending_bytes);
  [[noreturn]] void refuse_size(xml::Reader& reader) const;

 private:
  void put(std::size_t depth, Holder::node_type node);

  std::vector<Use> uses_;
  const Limits* limits_;
  Lease lease_;
  /// For the document, then for each open element down to the last that holds a value.
  std::vector<Holder> holders_;
  std::vector<Entry*> in_force_;
  std::size_t bytes_ = 0;
  std::size_t named_count_ = 0;
  std::uint64_t value_count_ = 0;
  std::uint64_t values_before_record_ = 0;
  /// How many of the open elements, from the root down, have had a record.
  std::size_t depth_with_records_ = 0;
  std::size_t record_depth_ = 0;
  bool has_changed_ = true;
};

}  // namespace rowtree::select
