#include "xsd/regex/character_class.h"

#include "formats/xml/names.h"

namespace rowtree::xsd {
namespace {

/// XSD 1.0 takes its names from XML before the fifth edition, which allowed only letters, digits and marks; so
/// validators refuse a name with € or an emoji. Those tables were derived from Unicode's categories (XML 1.0, appendix
/// B), and the host's stand in for them.
bool is_name_character(char32_t character, bool is_first, Host& host) {
  constexpr char32_t kLastOfLatin1 = 0xFF;
  constexpr char32_t kFirstCompatibilityCharacter = 0xF900;
  if (!(is_first ? xml::is_name_start(character) : xml::is_name_character(character))) return character == ':';
  if (character <= kLastOfLatin1) return true;
  // The tables have these four, which Unicode now counts as signs: the estimated sign, a Greek dot, two Arabic marks.
  if (character == 0x212E) return true;
  if (character == 0x0387 || character == 0x06DD || character == 0x06DE) return !is_first;
  if (character >= kFirstCompatibilityCharacter) return false;
  return host.in_category("L", character) || host.in_category("Nl", character) ||
         (!is_first && (host.in_category("M", character) || host.in_category("Nd", character)));
}

bool has_property(const CharacterClass& set, char32_t character, Host& host) {
  switch (set.property) {
    case CharacterClass::Property::none:
      return false;
    case CharacterClass::Property::category:
      return host.in_category(set.category, character);
    case CharacterClass::Property::name_start:
      return is_name_character(character, true, host);
    case CharacterClass::Property::name_character:
      return is_name_character(character, false, host);
    case CharacterClass::Property::word:
      break;
  }
  return !host.in_category("P", character) && !host.in_category("Z", character) && !host.in_category("C", character);
}

}  // namespace

bool CharacterClass::contains(char32_t character, Host& host, std::u32string_view other_cases) const {
  bool is_member = has_property(*this, character, host);
  for (const CharacterRange& range : ranges) {
    is_member |= character >= range.first && character <= range.last;
    for (const char32_t other : other_cases) is_member |= other >= range.first && other <= range.last;
  }
  for (const CharacterClass* part : parts) is_member = is_member || part->contains(character, host);
  return is_member != is_negated && (subtracted == nullptr || !subtracted->contains(character, host, other_cases));
}

}  // namespace rowtree::xsd
