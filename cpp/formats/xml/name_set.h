// Tells quickly that the attributes of a tag all have different names.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/buffer.h"
#include "base/hints.h"
#include "formats/xml/names.h"
#include "formats/xml/namespaces.h"

namespace rowtree::xml {

class NameSet {
 public:
  void clear() { ++generation_; }

  /// True if the local name is new. False if it is not, or if the set is too crowded to tell in a few steps.
  ROWTREE_INLINE bool add(PaddedView name, NamespaceId namespace_id) {
    const std::size_t first = slot_of(name);
    for (std::size_t at = first; at < first + kMostSteps; ++at) {
      Slot& slot = slots_[at];
      if (slot.generation != generation_) {
        slot = {.generation = generation_, .name = name, .namespace_id = namespace_id};
        return true;
      }
      if (slot.namespace_id == namespace_id && same_name(slot.name, name)) break;
    }
    return false;
  }

 private:
  static constexpr unsigned kSlotBits = 10;
  static constexpr std::size_t kMostSteps = 16;

  struct Slot {
    std::uint64_t generation = 0;
    PaddedView name;
    NamespaceId namespace_id = kNoNamespace;
  };

  /// By the last eight bytes, where numbered names differ.
  static std::size_t slot_of(PaddedView name) {
    std::uint64_t word = 0;
    const std::size_t size = std::min(name.size(), sizeof word);
    std::memcpy(&word, name.data() + name.size() - size, sizeof word);
    const std::uint64_t key = (word << (8 * (sizeof word - size))) + name.size();
    return static_cast<std::size_t>((key ^ key >> 32U) * 0x9E3779B97F4A7C15U >> (64 - kSlotBits));
  }

  std::uint64_t generation_ = 1;
  std::array<Slot, (1U << kSlotBits) + kMostSteps> slots_{};
};

}  // namespace rowtree::xml
