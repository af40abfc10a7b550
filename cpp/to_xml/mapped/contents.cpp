#include "to_xml/mapped/contents.h"

namespace rowtree::mapped {

[[gnu::flatten]] void Contents::pack(const Scope& scope, Buffer& out) const {
  char* at = out.reserve(scope.elements.size());
  for (const Element* element : scope.elements) *at++ = static_cast<char>(presence[element->id]);
  out.commit(at);
  for (const Slot* slot : scope.values) {
    append_size(out, values[slot->id].size());
    out.append(values[slot->id]);
  }
}

const char* Contents::unpack(const Scope& scope, const char* record) {
  for (const Element* element : scope.elements) presence[element->id] = static_cast<std::uint8_t>(*record++);
  for (const Slot* slot : scope.values) {
    const std::uint32_t size = take_size(record);
    values[slot->id] = PaddedView(record, size);
    record += size;
  }
  return record;
}

}  // namespace rowtree::mapped
