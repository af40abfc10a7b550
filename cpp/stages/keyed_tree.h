// A keyed hierarchy: rows are linked to their parents by key and held, then given back parent first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "pipeline/field.h"
#include "pipeline/held_rows.h"
#include "pipeline/names.h"

namespace rowtree::table {

class KeyedTree {
 public:
  enum class Link : std::uint8_t { linked, under_rejected, orphan, repeated_key };

  /// Why the types' keys cannot link their rows. Empty if they can.
  static std::string key_problem(std::span<const RecordType> types);

  KeyedTree(std::span<const RecordType> types, Budget& budget);

  /// An invalid row is not held, but its key is, so that its descendants are known.
  Link add(std::size_t type, const Row& row, bool is_valid);
  /// What is wrong with a row that `add` found to be an orphan or to repeat a key.
  std::string describe(Link link, std::size_t type, const Row& row);

  /// The rows in turn, each followed by its descendants, and then null.
  const Row* next();

 private:
  /// Node 0 is above the top rows, and node `n` is held row `n - 1`. In a link, 0 is none.
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;
    std::uint32_t last_child = 0;
    std::uint32_t next_sibling = 0;
  };
  static constexpr std::uint32_t kRejected = UINT32_MAX;
  /// Marks a key whose latest row was rejected: it takes no children, and its earlier row still counts as its owner.
  static constexpr std::uint32_t kClosed = 1U << 31;

  /// The key that a record of `owner` has if `row`, of `type`, is that record or its descendant.
  const std::string& key_of(std::size_t owner, std::size_t type, const Row& row);

  std::span<const RecordType> types_;
  /// For the keys and the nodes.
  Lease lease_;
  /// For each type, the indexes of its key fields by rank.
  std::vector<std::vector<std::size_t>> keys_;
  NameMap nodes_by_key_;
  std::size_t key_bytes_ = 0;
  std::vector<Node> nodes_;
  HeldRows rows_;
  std::uint32_t current_ = 0;
  std::string key_;
  Buffer value_;
};

}  // namespace rowtree::table
