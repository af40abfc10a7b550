// Interns names: each distinct key gets the next number, which indexes the caller's own vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/buffer.h"
#include "xml/names.h"

namespace rowtree::flatten {

using Id = std::uint32_t;
inline constexpr Id kNone = ~Id{0};

/// A hash table with open addressing. With the number of a parent as `owner`, it holds a tree.
class NameTable {
 public:
  struct Key {
    Id owner = kNone;
    /// Whatever else tells names apart, such as the namespace.
    std::uint64_t variant = 0;
    PaddedView name;
  };

  NameTable();

  /// `kNone` for a key that was never added.
  [[nodiscard]] Id find(const Key& key) const;
  /// `find` for the names of a document in their order, in a table that is not empty. Records are alike, so the name
  /// that followed the last one before is tried first, and most names are never hashed.
  [[gnu::always_inline]] Id find_next(Id owner, std::uint64_t variant, PaddedView name) {
    const Id guess = entries_[last_found_].successor;
    const Entry& entry = entries_[guess];
    if (entry.owner == owner && entry.variant == variant && xml::same_name(name_of(entry), name)) [[likely]]
      return last_found_ = guess;
    return find_unexpected({owner, variant, name});
  }
  /// Adds the key if it is new. It is then given the number `size()`.
  Id intern(const Key& key);

  [[nodiscard]] Id size() const { return static_cast<Id>(entries_.size()); }

 private:
  struct Entry {
    /// Covers the owner and the variant too.
    std::uint64_t variant = 0;
    Id owner = kNone;
    Id successor = 0;
    std::uint32_t name_start = 0;
    std::uint32_t name_size = 0;
  };

  [[nodiscard]] PaddedView name_of(const Entry& entry) const {
    return names_.view().slice(entry.name_start, entry.name_size);
  }
  /// Where the key is, or would go. Nothing if others have taken all the slots that it may use.
  [[nodiscard]] std::optional<std::size_t> slot_of(const Key& key) const;
  void place(Id id);
  Id find_unexpected(const Key& key);
  void grow();

  std::vector<Entry> entries_;
  /// A power of two in size, and at most a quarter full.
  std::vector<Id> slots_;
  /// Leaves the top bits of a hash, which are its best.
  unsigned shift_;
  /// The few keys that found no slot, or the many of a document whose names were chosen to collide.
  xml::NameMap crowded_out_;
  Buffer names_;
  Id last_found_ = 0;
};

}  // namespace rowtree::flatten
