// One way in which a document breaks its schema.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"

namespace rowtree::xsd {

struct Fault {
  const char* code = "";
  Position position;
  /// Below the root, with a position on what may repeat: `Ntry[2]/Amt/@Ccy`.
  std::string path;
  /// The text at fault, if a text is.
  std::optional<std::string> value;
  /// In plain words, without the place or the path.
  std::string cause;
};

}  // namespace rowtree::xsd
