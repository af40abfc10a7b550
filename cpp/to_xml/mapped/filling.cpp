#include "to_xml/mapped/filling.h"

namespace rowtree::generate {

[[gnu::flatten]] void Filling::pack(const Scope& scope, Buffer& out) const {
  char* at = out.reserve(scope.nodes.size());
  for (const Node* node : scope.nodes) *at++ = static_cast<char>(presence[node->id]);
  out.commit(at);
  for (const Slot* slot : scope.values) {
    append_word(out, values[slot->id].size());
    out.append(values[slot->id]);
  }
}

const char* Filling::unpack(const Scope& scope, const char* record) {
  for (const Node* node : scope.nodes) presence[node->id] = static_cast<std::uint8_t>(*record++);
  for (const Slot* slot : scope.values) {
    const std::uint32_t size = take_word(record);
    values[slot->id] = PaddedView(record, size);
    record += size;
  }
  return record;
}

}  // namespace rowtree::generate
