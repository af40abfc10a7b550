#include "flatten/name_table.h"

#include <cstring>

namespace rowtree::flatten {
namespace {

constexpr unsigned kHashBits = 64;
constexpr unsigned kFirstSlotBits = 6;
constexpr std::size_t kSlotsPerEntry = 4;

std::uint64_t hash_of(const NameTable::Key& key) {
  constexpr std::uint64_t kMultiplier = 0x9E37'79B9'7F4A'7C15;
  constexpr std::size_t kWordBytes = sizeof(std::uint64_t);
  const auto mix = [](std::uint64_t hash, std::uint64_t word) { return (hash ^ hash >> 32 ^ word) * kMultiplier; };
  std::uint64_t hash = mix(mix(0, key.variant), key.owner);
  for (std::size_t at = 0; at < key.name.size(); at += kWordBytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, key.name.data() + at, kWordBytes);
    if (const std::size_t rest = key.name.size() - at; rest < kWordBytes) word &= (std::uint64_t{1} << 8 * rest) - 1;
    hash = mix(hash, word);
  }
  return hash;
}

}  // namespace

NameTable::NameTable() : slots_(std::size_t{1} << kFirstSlotBits, kNone), shift_(kHashBits - kFirstSlotBits) {}

std::size_t NameTable::slot_of(const Key& key) const {
  const std::uint64_t hash = hash_of(key);
  for (auto slot = static_cast<std::size_t>(hash >> shift_);; slot = (slot + 1) & (slots_.size() - 1)) {
    if (slots_[slot] == kNone) return slot;
    const Entry& entry = entries_[slots_[slot]];
    if (entry.hash != hash || entry.owner != key.owner || entry.variant != key.variant) continue;
    if (key.name.empty() ? entry.name_size == 0 : xml::same_name(name_of(entry), key.name)) return slot;
  }
}

Id NameTable::find(const Key& key) const { return slots_[slot_of(key)]; }

Id NameTable::find_unexpected(const Key& key) {
  const Id id = find(key);
  if (id != kNone) {
    entries_[last_found_].successor = id;
    last_found_ = id;
  }
  return id;
}

Id NameTable::intern(const Key& key) {
  const std::size_t slot = slot_of(key);
  if (slots_[slot] != kNone) return slots_[slot];
  const Id id = size();
  entries_.push_back({.hash = hash_of(key),
                      .variant = key.variant,
                      .owner = key.owner,
                      .name_start = static_cast<std::uint32_t>(names_.size()),
                      .name_size = static_cast<std::uint32_t>(key.name.size())});
  names_.append(key.name);
  slots_[slot] = id;
  if (entries_.size() * kSlotsPerEntry > slots_.size()) grow();
  return id;
}

void NameTable::grow() {
  slots_ = std::vector<Id>(slots_.size() * 2, kNone);
  --shift_;
  for (Id id = 0; id < size(); ++id) {
    auto slot = static_cast<std::size_t>(entries_[id].hash >> shift_);
    while (slots_[slot] != kNone) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = id;
  }
}

}  // namespace rowtree::flatten
