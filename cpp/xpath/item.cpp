// Speed: warm
#include "xpath/item.h"

#include <utility>

#include "base/text.h"
#include "xsd/values/derived_types.h"

namespace rowtree::xpath {
namespace {

/// In the order of `Type`.
constexpr std::string_view kTypeNames =
    "untypedAtomic string anyURI boolean integer decimal float double duration yearMonthDuration dayTimeDuration "
    "dateTime time date gYearMonth gYear gMonthDay gDay gMonth hexBinary base64Binary QName anyAtomicType numeric";

}  // namespace

std::optional<AtomicType> find_type(std::string_view name) {
  if (const int place = index_of_word(kTypeNames, name); place >= 0) return AtomicType{static_cast<Type>(place)};
  const xsd::DerivedType* derived = xsd::find_derived(name);
  if (derived == nullptr) return std::nullopt;
  return AtomicType{find_type(derived->base).value_or(AtomicType()).type,
                    static_cast<std::uint8_t>(derived - xsd::kDerivedTypes.data() + 1)};
}

std::string name_of(AtomicType type) {
  if (type.derived != 0) return concat({"xs:", xsd::kDerivedTypes[type.derived - 1U].name});
  if (type.type == Type::item) return "item()";
  if (type.type == Type::node) return "node()";
  std::string_view names = kTypeNames;
  for (int skipped = 0; skipped < std::to_underlying(type.type); ++skipped) take_word(names);
  return concat({"xs:", take_word(names)});
}

bool has_type(const Item& item, AtomicType type) {
  if (type.derived != 0) {
    const xsd::DerivedType* own = item.derived == 0 ? nullptr : &xsd::kDerivedTypes[item.derived - 1U];
    while (own != nullptr && own != &xsd::kDerivedTypes[type.derived - 1U]) own = xsd::find_derived(own->base);
    return own != nullptr;
  }
  switch (type.type) {
    case Type::item:
      return true;
    case Type::any_atomic:
      return !item.is_node();
    case Type::numeric:
      return is_numeric(item.type);
    case Type::decimal:
      return is_exact(item.type);
    case Type::duration:
      return is_duration(item.type);
    default:
      return item.type == type.type;
  }
}

QNameParts parts_of_qname(const Item& name) {
  std::string_view rest = name.text();
  const std::string_view qualified = take_until(rest, " ");
  const std::size_t local_start = qualified.find(':') + 1;
  return {qualified, qualified.substr(0, local_start == 0 ? 0 : local_start - 1), qualified.substr(local_start),
          rest.substr(1)};
}

Item make_qname(std::string_view uri, std::string_view qualified, Arena& arena) {
  return Item::of_text(arena.keep(concat({qualified, " ", uri})), Type::qname);
}

void raise(const char* code, Pieces cause) { throw Failure{code, concat(cause)}; }

}  // namespace rowtree::xpath
