// A set of characters, as a pattern describes it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/host.h"

namespace rowtree::xsd {

struct CharacterRange {
  char32_t first = 0;
  char32_t last = 0;
};

struct CharacterClass {
  /// The members that no range describes.
  enum class Property : std::uint8_t { none, category, name_start, name_character, word };

  /// Asks the host about categories, so callers keep the answer. A range that has one of `other_cases` has the
  /// character too.
  [[nodiscard]] bool contains(char32_t character, Host& host, std::u32string_view other_cases = {}) const;

  // The class is the union of `ranges`, `property` and `parts`; then perhaps its complement; then less `subtracted`.
  std::vector<CharacterRange> ranges;
  Property property = Property::none;
  /// Of `Property::category`, such as "Lu".
  std::string_view category;
  std::vector<const CharacterClass*> parts;
  bool is_negated = false;
  const CharacterClass* subtracted = nullptr;
};

}  // namespace rowtree::xsd
