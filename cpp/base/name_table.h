// Numbers for names, which index the caller's own vectors.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/simd.h"

namespace rowtree {

/// For `same_name`: the two have one size, and their first 16 bytes are alike.
bool same_long_name(PaddedView left, PaddedView right);

/// `left == right`, in one step for names of up to 16 bytes. Both must point into a buffer, even when empty.
ROWTREE_INLINE bool same_name(PaddedView left, PaddedView right) {
  if (left.size() != right.size()) return false;
  const auto alike =
      static_cast<std::size_t>(std::countr_one(simd::bitmask(simd::load(left.data()) == simd::load(right.data()))));
  return alike >= left.size() || (alike == simd::kWidth && same_long_name(left, right));
}

/// `copy_padded`, in one step for up to 16 bytes: in wasm, entering a loop costs more than the copy.
ROWTREE_INLINE char* copy_short(char* to, PaddedView text) {
  if (text.size() > simd::kWidth) [[unlikely]]
    return copy_padded(to, text);
  simd::store(to, simd::load(text.data()));
  return to + text.size();
}

/// From names to indexes. A tree, so that no choice of names makes it slow.
using NameMap = std::map<std::string, std::uint32_t, std::less<>>;

/// The same for a name in every token: a hash table in front of a `NameMap`. Each distinct key gets the next number.
/// With the number of a parent as `owner`, it holds a tree.
class NameTable {
 public:
  using Id = std::uint32_t;
  static constexpr Id kNone = ~Id{0};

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
  ROWTREE_INLINE Id find_next(Id owner, std::uint64_t variant, PaddedView name) {
    const Id guess = entries_[last_found_].successor;
    const Entry& entry = entries_[guess];
    if (entry.owner == owner && entry.variant == variant && same_name(name_of(entry), name)) [[likely]]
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
  NameMap crowded_out_;
  Buffer names_;
  Id last_found_ = 0;
};

}  // namespace rowtree
