// Which nodes are written, and with what values: for one row, or for one instance of a scope.
#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "to_xml/mapped/plan.h"

namespace rowtree::generate {

/// The rows of an instance are merged by a bitwise or.
enum Presence : std::uint8_t { kAbsent = 0, kNil = 1, kPresent = 3 };

struct Filling {
  explicit Filling(const Plan& plan) : presence(plan.nodes.size()), values(plan.slots.size()) {}

  /// Appends the scope's share as a record: a byte for each node, then each value after its length.
  void pack(const Scope& scope, Buffer& out) const;
  /// Reads such a record, into which the values then point. Returns its end.
  const char* unpack(const Scope& scope, const char* record);

  /// By node id.
  std::vector<std::uint8_t> presence;
  /// By slot id. Empty for a blank, and for a slot whose node is absent.
  std::vector<PaddedView> values;
};

inline void append_word(Buffer& out, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  char* at = out.reserve(sizeof word);
  std::memcpy(at, &word, sizeof word);
  out.commit(at + sizeof word);
}

inline std::uint32_t take_word(const char*& at) {
  std::uint32_t word = 0;
  std::memcpy(&word, at, sizeof word);
  at += sizeof word;
  return word;
}

}  // namespace rowtree::generate
