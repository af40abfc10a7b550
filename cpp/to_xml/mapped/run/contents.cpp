// Speed: warm
#include "to_xml/mapped/run/contents.h"

namespace rowtree::mapped {

[[gnu::flatten]] void Contents::pack(const Scope& scope, Buffer& out) const {
  char* at = out.reserve(scope.elements.size());
  for (const Element* element : scope.elements) *at++ = static_cast<char>(presence[element->id]);
  out.commit(at);
  for (const Slot* slot : scope.values) append_sized(out, values[slot->id]);
}

[[gnu::flatten]] const char* Contents::unpack(const Scope& scope, const char* record) {
  for (const Element* element : scope.elements) presence[element->id] = static_cast<std::uint8_t>(*record++);
  for (const Slot* slot : scope.values) values[slot->id] = take_sized(record);
  return record;
}

}  // namespace rowtree::mapped
