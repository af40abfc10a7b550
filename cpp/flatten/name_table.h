// Interns names: each distinct key gets the next number, which indexes the caller's own vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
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
  [[nodiscard, gnu::always_inline]] Id find(const Key& key) const { return slots_[slot_of(key)]; }
  /// Adds the key if it is new. It is then given the number `size()`.
  Id intern(const Key& key);

  [[nodiscard]] Id size() const { return static_cast<Id>(entries_.size()); }

 private:
  struct Entry {
    /// Covers the owner and the variant too.
    std::uint64_t hash = 0;
    std::uint64_t variant = 0;
    Id owner = kNone;
    std::uint32_t name_start = 0;
    std::uint32_t name_size = 0;
  };

  [[gnu::always_inline]] static std::uint64_t hash_of(const Key& key) {
    constexpr std::uint64_t kMultiplier = 0x9E37'79B9'7F4A'7C15;
    constexpr std::size_t kWordBytes = sizeof(std::uint64_t);
    std::uint64_t hash = (key.variant * kMultiplier + key.owner) * kMultiplier;
    for (std::size_t at = 0; at < key.name.size(); at += kWordBytes) {
      std::uint64_t word = 0;
      std::memcpy(&word, key.name.data() + at, kWordBytes);
      if (const std::size_t rest = key.name.size() - at; rest < kWordBytes) word &= (std::uint64_t{1} << 8 * rest) - 1;
      hash = (hash ^ hash >> 32 ^ word) * kMultiplier;
    }
    return hash;
  }
  /// Where the key is, or would go.
  [[nodiscard, gnu::always_inline]] std::size_t slot_of(const Key& key) const {
    const std::uint64_t hash = hash_of(key);
    for (auto slot = static_cast<std::size_t>(hash >> shift_);; slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot] == kNone) return slot;
      const Entry& entry = entries_[slots_[slot]];
      if (entry.hash != hash || entry.owner != key.owner || entry.variant != key.variant) continue;
      const PaddedView name = names_.view().slice(entry.name_start, entry.name_size);
      if (key.name.empty() ? name.empty() : xml::same_name(name, key.name)) return slot;
    }
  }
  void grow();

  std::vector<Entry> entries_;
  /// A power of two in size, and at most a quarter full.
  std::vector<Id> slots_;
  /// Leaves the top bits of a hash, which are its best.
  unsigned shift_;
  Buffer names_;
};

}  // namespace rowtree::flatten
