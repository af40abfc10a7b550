#include "xsd/character_class.h"

#include "xml/names.h"

namespace rowtree::xsd {
namespace {

bool has_property(const CharacterClass& set, char32_t character, Host& host) {
  switch (set.property) {
    case CharacterClass::Property::none:
      return false;
    case CharacterClass::Property::category:
      return host.in_category(set.category, character);
    case CharacterClass::Property::name_start:
      return character == ':' || xml::is_name_start(character);
    case CharacterClass::Property::name_character:
      return character == ':' || xml::is_name_character(character);
    case CharacterClass::Property::word:
      break;
  }
  return !host.in_category("P", character) && !host.in_category("Z", character) && !host.in_category("C", character);
}

}  // namespace

bool CharacterClass::contains(char32_t character, Host& host) const {
  bool is_member = has_property(*this, character, host);
  for (const CharacterRange& range : ranges) is_member |= character >= range.first && character <= range.last;
  for (const CharacterClass* part : parts) is_member = is_member || part->contains(character, host);
  return is_member != is_negated && (subtracted == nullptr || !subtracted->contains(character, host));
}

}  // namespace rowtree::xsd
