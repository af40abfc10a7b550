// Which elements are written, and with what values: for one row, or for one instance of a scope.
#pragma once

#include <vector>

#include "to_xml/mapped/grouping.h"

namespace rowtree::mapped {

/// The rows of an instance are merged by a bitwise or.
enum Presence : std::uint8_t { kAbsent = 0, kNil = 1, kPresent = 3 };

struct Contents {
  explicit Contents(const ElementTree& tree) : presence(tree.elements.size()), values(tree.slots.size()) {}

  /// Appends the scope's share as a record: a byte for each element, then each value after its length.
  void pack(const Scope& scope, Buffer& out) const;
  /// Reads such a record, into which the values then point. Returns its end.
  const char* unpack(const Scope& scope, const char* record);

  /// By element id.
  std::vector<std::uint8_t> presence;
  /// By slot id. Empty for a blank, and for a slot whose element is absent.
  std::vector<PaddedView> values;
};

inline void append_size(Buffer& out, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  char* at = out.reserve(sizeof word);
  std::memcpy(at, &word, sizeof word);
  out.commit(at + sizeof word);
}

inline std::uint32_t take_size(const char*& at) {
  std::uint32_t word = 0;
  std::memcpy(&word, at, sizeof word);
  at += sizeof word;
  return word;
}

}  // namespace rowtree::mapped
