// Speed: warm
#include "base/name_table.h"

#include <cstring>
#include <string>

#include "base/message.h"

namespace rowtree {
namespace {

constexpr unsigned kHashBits = 64;
constexpr unsigned kFirstSlotBits = 6;
constexpr std::size_t kSlotsPerEntry = 4;
constexpr std::size_t kMostProbes = 8;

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

std::string text_of(const NameTable::Key& key) { return concat({key.owner, " ", key.variant, " ", key.name}); }

}  // namespace

bool same_long_name(PaddedView left, PaddedView right) {
  const auto is_alike_at = [&](std::size_t at) {
    return simd::bitmask(simd::load(left.data() + at) != simd::load(right.data() + at)) == 0;
  };
  const std::size_t last = left.size() - simd::kWidth;
  for (std::size_t at = simd::kWidth; at < last; at += simd::kWidth) {
    if (!is_alike_at(at)) return false;
  }
  return is_alike_at(last);
}

NameTable::NameTable() : slots_(std::size_t{1} << kFirstSlotBits, kNone), shift_(kHashBits - kFirstSlotBits) {}

std::optional<std::size_t> NameTable::slot_of(const Key& key) const {
  const std::uint64_t hash = hash_of(key);
  for (std::size_t probe = 0; probe < kMostProbes; ++probe) {
    const std::size_t slot = (static_cast<std::size_t>(hash >> shift_) + probe) & (slots_.size() - 1);
    if (slots_[slot] == kNone) return slot;
    const Entry& entry = entries_[slots_[slot]];
    if (entry.owner != key.owner || entry.variant != key.variant) continue;
    if (key.name.empty() ? entry.name_size == 0 : same_name(name_of(entry), key.name)) return slot;
  }
  return std::nullopt;
}

NameTable::Id NameTable::find(const Key& key) const {
  if (const std::optional<std::size_t> slot = slot_of(key)) return slots_[*slot];
  const auto found = crowded_out_.find(text_of(key));
  return found == crowded_out_.end() ? kNone : found->second;
}

NameTable::Id NameTable::find_unexpected(const Key& key) {
  const Id id = find(key);
  if (id != kNone) {
    entries_[last_found_].successor = id;
    last_found_ = id;
  }
  return id;
}

NameTable::Id NameTable::intern(const Key& key) {
  if (const Id known = find(key); known != kNone) return known;
  const Id id = size();
  entries_.push_back({.variant = key.variant,
                      .owner = key.owner,
                      .name_start = static_cast<std::uint32_t>(names_.size()),
                      .name_size = static_cast<std::uint32_t>(key.name.size())});
  names_.append(key.name);
  place(id);
  if (entries_.size() * kSlotsPerEntry > slots_.size()) grow();
  return id;
}

void NameTable::place(Id id) {
  const Key key{entries_[id].owner, entries_[id].variant, name_of(entries_[id])};
  if (const std::optional<std::size_t> slot = slot_of(key)) {
    slots_[*slot] = id;
  } else {
    crowded_out_.emplace(text_of(key), id);
  }
}

void NameTable::grow() {
  slots_ = std::vector<Id>(slots_.size() * 2, kNone);
  --shift_;
  crowded_out_.clear();
  for (Id id = 0; id < size(); ++id) place(id);
}

}  // namespace rowtree
