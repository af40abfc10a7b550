#pragma once

#include <optional>
#include <string_view>

#include "base/context.h"
#include "base/diagnostics.h"
#include "base/limits.h"

namespace rowtree::xml {

struct ReaderOptions {
  Limits limits;
  /// The external subset, as UTF-8. It must outlive the reader.
  std::string_view dtd;
  bool comments = false;
  /// Takes the warnings about parts of the DTD that are not read.
  std::optional<Diagnostics> diagnostics;

  static ReaderOptions from(Context& context);
};

}  // namespace rowtree::xml
