#include "flatten/name_table.h"

namespace rowtree::flatten {
namespace {

constexpr unsigned kHashBits = 64;
constexpr unsigned kFirstSlotBits = 6;
constexpr std::size_t kSlotsPerEntry = 4;

}  // namespace

NameTable::NameTable() : slots_(std::size_t{1} << kFirstSlotBits, kNone), shift_(kHashBits - kFirstSlotBits) {}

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
