#include "to_xml/mapped/compile/given_markup.h"

#include "base/input.h"
#include "formats/xml/reader.h"

namespace rowtree::mapped {
namespace {

std::string fault_in(std::string_view document) {
  Input input(document);
  xml::Reader reader(input, {});
  try {
    while (reader.next() != xml::Event::done) {
    }
  } catch (Error& error) {
    return std::move(error.cause);
  }
  return {};
}

}  // namespace

std::string fault_in_inner_xml(std::string_view text, const Element& element, const Mapping& mapping) {
  if (text.find_first_of("<&>") == std::string_view::npos) return {};
  // Only the prefixes matter here, so each stands for a namespace of its own.
  NameMap prefixes;
  std::string declarations;
  const auto declare = [&](std::string_view prefix) {
    if (!prefix.empty() && prefix != "xml" && prefixes.try_emplace(std::string(prefix), 0).second)
      declarations += concat({" xmlns:", prefix, "='urn:", prefixes.size(), "'"});
  };
  for (const xml::Declaration& declaration : mapping.namespaces) declare(declaration.prefix);
  constexpr std::string_view kDeclaration = "@xmlns:";
  for (const Element* at = &element; at != nullptr; at = at->parent) {
    for (const Slot* slot : at->slots) {
      const std::string_view name = slot->step->name;
      if (name.starts_with(kDeclaration) && slot->kind() == LinkKind::constant)
        declare(name.substr(kDeclaration.size()));
    }
  }
  const std::string_view name = element.declaration->name.local;
  return fault_in(concat({"<", name, declarations, ">", text, "</", name, ">"}));
}

void check_prolog(const Mapping& mapping) {
  if (mapping.prolog.empty()) return;
  const std::string fault = fault_in(concat({"<?xml version='1.0'?>", mapping.prolog, "<root/>"}));
  if (!fault.empty()) fail_option("prolog", {"cannot come before a root element: ", fault});
}

}  // namespace rowtree::mapped
