// `sharedStrings.xml`.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "formats/sheet/strings.h"
#include "formats/sheet/xml_part.h"
#include "formats/xlsx/alternatives.h"

namespace rowtree::xlsx {

class SharedStringsPart {
 public:
  SharedStringsPart(const sheet::Book& book, std::string_view path, sheet::Strings& strings)
      : part_(book, path), strings_(&strings) {}

  /// Gives `need_input` or `end`.
  Status read() {
    return part_.guarded([this] { return read_events(); });
  }

 private:
  Status read_events();

  sheet::XmlPart part_;
  sheet::Strings* strings_;
  Alternatives alternatives_;
  /// That of the open `<si>`, or 0.
  std::size_t string_depth_ = 0;
  /// Where the `<t>` being read began in the strings' text.
  std::optional<std::size_t> run_start_;
};

}  // namespace rowtree::xlsx
