// Names and attributes, as the reader hands them out.
#pragma once

#include <cstdint>

#include "base/buffer.h"
#include "formats/xml/namespaces.h"

namespace rowtree::xml {

/// Compare names with `same_name`, and namespaces by number.
struct Name {
  /// As written, with its prefix.
  PaddedView qualified;
  /// 0 without a prefix.
  std::uint32_t local_start = 0;
  /// An attribute without a prefix has `kNoNamespace`.
  NamespaceId namespace_id = kNoNamespace;

  [[nodiscard]] PaddedView local() const { return qualified.slice(local_start, qualified.size() - local_start); }
  [[nodiscard]] PaddedView prefix() const { return qualified.slice(0, local_start == 0 ? 0 : local_start - 1); }
};

struct Attribute {
  Name name;
  /// Normalised, with references expanded.
  PaddedView value;
};

}  // namespace rowtree::xml
