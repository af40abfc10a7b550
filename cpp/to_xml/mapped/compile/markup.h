// Every element's tags and every attribute's name, spelled once. The root declares all namespace prefixes.
#pragma once

#include <vector>

#include "formats/xml/writer.h"
#include "to_xml/mapped/compile/compiled_mapping.h"

namespace rowtree::mapped {

struct Markup {
  struct Attribute {
    const Slot* slot = nullptr;
    Buffer name;
  };

  xml::Tags tags;
  /// The start tag as far as no row changes it: for the root, from the XML declaration on.
  Buffer opening;
  std::vector<Attribute> attributes;
  const Slot* text = nullptr;
  bool is_cdata = false;
  bool holds_xml = false;
  /// It stands for text between its siblings, and has no tags.
  bool is_bare_text = false;
  /// The element is written once for each piece of this slot's value.
  const Slot* split = nullptr;
};

/// By element id. `xml` is left writing to a buffer of the result.
std::vector<Markup> spell_markup(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, xml::Writer& xml);

}  // namespace rowtree::mapped
