#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "base/limits.h"

namespace rowtree::xml {

/// Errors that `on` would mend say so when it is `off`.
enum class Repair : std::uint8_t { not_offered, off, on };

struct ReaderOptions {
  Limits limits;
  /// The external subset, as UTF-8. It must outlive the reader.
  std::string_view dtd;
  bool comments = false;
  /// For a whole document in the other format: XML's processing instructions, or JSON's arrays without items.
  bool gives_all = false;
  /// For a copy of JSON: there is no `text`, and a `json::Node` has a string as written, quotes included.
  bool json_verbatim = false;
  Repair repair = Repair::not_offered;
  /// For `repair`: each name, ";", its text and a NUL. It must outlive the reader.
  std::string_view html_entities;
  /// Takes the warnings about repairs, and about parts of the DTD that are not read.
  std::optional<Diagnostics> diagnostics;
};

}  // namespace rowtree::xml
