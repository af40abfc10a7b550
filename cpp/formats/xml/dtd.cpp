#include "formats/xml/dtd.h"

#include <string>
#include <utility>

#include "base/hints.h"

namespace rowtree::xml {
namespace {

/// Copies `value` with no outer spaces and no two in a row. `to` may be the value's own address.
PaddedView collapse_spaces(char* to, std::string_view value) {
  char* at = to;
  for (const char byte : value) {
    if (byte != ' ' || (at > to && at[-1] != ' ')) *at++ = byte;
  }
  return PaddedView(to, at > to && at[-1] == ' ' ? at - 1 : at);
}

}  // namespace

Dtd::Dtd() = default;
Dtd& Dtd::operator=(Dtd&&) noexcept = default;
Dtd::~Dtd() = default;

void Dtd::declare_entity(std::unique_ptr<Entity> entity) {
  const auto index = static_cast<std::uint32_t>(entities_.size());
  if (entity_by_reference_.try_emplace(std::string(entity->reference), index).second)
    entities_.push_back(std::move(entity));
}

void Dtd::declare_attribute(std::string_view element, AttributeDeclaration attribute) {
  const auto [entry, is_new] =
      list_by_element_.try_emplace(std::string(element), static_cast<std::uint32_t>(lists_.size()));
  if (is_new) lists_.emplace_back();
  AttributeList& list = lists_[entry->second];
  const auto index = static_cast<std::uint32_t>(attributes_.size());
  if (!list.index_by_name.try_emplace(std::string(attribute.name.view()), index).second) return;
  if (attribute.has_default) list.defaults.push_back(index);
  Buffer& value = attribute.default_value;
  if (!attribute.is_cdata) value.truncate(collapse_spaces(value.data(), value.view()).size());
  attributes_.push_back(std::move(attribute));
}

Entity* Dtd::find_entity(std::string_view reference) const {
  const auto found = entity_by_reference_.find(reference);
  return found == entity_by_reference_.end() ? nullptr : entities_[found->second].get();
}

bool Dtd::enter_entity(Cursor& cursor, const char* reference, std::size_t open_elements) const {
  const PaddedView written(reference, cursor.at);
  const auto refuse = [&](const char* code, const char* cause) {
    cursor.fail(reference, code, {"the entity ", excerpt(written), cause});
  };
  Entity* const entity = find_entity(written);
  if (entity == nullptr) return false;
  if (entity->kind == Entity::Kind::external) {
    refuse("XML_EXTERNAL_ENTITY", " stands for another file, and nothing external is opened");
  } else if (entity->kind == Entity::Kind::unparsed) {
    refuse("XML_EXTERNAL_ENTITY", " stands for data that is not XML");
  } else if (is_standalone && !entity->is_declared_in_document) {
    refuse("XML_UNDEFINED_ENTITY",
           " is declared in the external DTD or a parameter entity, which standalone=\"yes\" rules out");
  }
  cursor.enter(*entity, reference, open_elements);
  return true;
}

ROWTREE_APART void Dtd::apply_attribute_list(Cursor& cursor, std::string_view element,
                                             std::vector<Attribute>& attributes) {
  const auto entry = list_by_element_.find(element);
  if (entry == list_by_element_.end()) return;
  const AttributeList& list = lists_[entry->second];
  ++tags_;

  std::size_t value_bytes = 0;
  for (const Attribute& attribute : attributes) value_bytes += attribute.value.size();
  char* room = collapsed_.reserve(value_bytes);
  for (Attribute& attribute : attributes) {
    const auto found = list.index_by_name.find(std::string_view(attribute.name.qualified));
    if (found == list.index_by_name.end()) continue;
    AttributeDeclaration& declaration = attributes_[found->second];
    declaration.last_given = tags_;
    if (declaration.is_cdata) continue;
    attribute.value = collapse_spaces(room, attribute.value);
    room += attribute.value.size();
  }

  for (const std::uint32_t index : list.defaults) {
    const AttributeDeclaration& declaration = attributes_[index];
    if (declaration.last_given == tags_) continue;
    const PaddedView name = declaration.name.view();
    const PaddedView value = declaration.default_value.view();
    cursor.add_expansion(name.size() + value.size() + std::string_view(R"( ="")").size(), cursor.token);
    const auto local_start = static_cast<std::uint32_t>(name.find(':') + 1);
    attributes.push_back({.name = {.qualified = name, .local_start = local_start}, .value = value});
  }
}

}  // namespace rowtree::xml
