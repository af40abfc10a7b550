#include "xsd/validate/open_document.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/qualified_name.h"
#include "base/utf8.h"

namespace rowtree::xsd {

std::string step_of(std::string_view local, std::uint32_t number) {
  return number == 0 ? std::string(local) : concat({local, "[", number, "]"});
}

OpenDocument::OpenDocument(Input& input, const xml::ReaderOptions& options, Budget& budget, std::size_t most_faults)
    : reader(input, options), identity(*this, budget), fault_bytes_(budget), most_faults_(most_faults) {}

void OpenDocument::adopt(Grammar& chosen) {
  grammar = &chosen;
  namespace_numbers_ = {grammar->number_of(""), grammar->number_of(kXmlNamespace)};
  number_namespaces();
}

ROWTREE_APART void OpenDocument::number_namespaces() {
  last_declarations_.clear();
  for (const xml::Binding& binding : reader.declarations()) {
    const std::string_view uri = reader.namespaces().uri(binding.id);
    if (binding.id >= namespace_numbers_.size()) namespace_numbers_.resize(binding.id + 1);
    namespace_numbers_[binding.id] = grammar->number_of(uri);
    for (const std::string_view part : {binding.prefix, uri}) {
      last_declarations_.append(part);
      last_declarations_.push('\0');
    }
  }
}

QName OpenDocument::name_of(const xml::Name& name) const {
  return {.uri = reader.namespaces().uri(name.namespace_id), .local = name.local()};
}

std::string_view OpenDocument::local_name(std::size_t level) const {
  return local_of(level < reader.depth() ? reader.open_name(level) : reader.name().qualified);
}

std::string OpenDocument::path_to(std::string_view step) const {
  std::string path;
  for (std::size_t level = 1; level < open.size(); ++level) {
    path += concat({path.empty() ? "" : "/", step_of(local_name(level), open[level].number)});
  }
  return concat({path, path.empty() || step.empty() ? "" : "/", step});
}

ROWTREE_APART void OpenDocument::refuse(const char* code, Pieces cause, std::string_view step,
                                        std::optional<std::string_view> value) {
  Fault fault{.code = code, .position = position(), .path = path_to(step), .cause = concat(cause)};
  if (value) fault.value = *value;
  report(std::move(fault));
}

ROWTREE_APART bool OpenDocument::pass_over(const xml::Name& name) {
  const Node* directive = grammar->missing_schema_for(name_of(name).uri);
  if (directive != nullptr && std::ranges::count(wanted_schemas, directive) == 0) wanted_schemas.push_back(directive);
  return directive != nullptr;
}

void OpenDocument::report(Fault fault) {
  if (faults.size() == most_faults_) throw Enough();
  if (fault.value) fault.value = std::string(utf8::prefix(*fault.value, kMostShownBytes));
  const std::size_t bytes = sizeof fault + fault.path.size() + fault.cause.size() + fault.value.value_or("").size();
  if (!fault_bytes_.resize(fault_bytes_.bytes() + bytes)) {
    fault_bytes_.refuse(fault.position, {"the errors so far"}, {Remedy("maxErrors", faults.size(), "keeps fewer")});
  }
  faults.push_back(std::move(fault));
  identity.excuse();
}

std::optional<std::string_view> OpenDocument::uri_of(std::string_view prefix) const {
  if (borrowed_prefixes != nullptr) return borrowed_prefixes->uri_of(prefix);
  // At an element's end the reader has let go of its declarations.
  const bool has_lost_any = open.size() > reader.depth() && open.back().declares;
  for (std::string_view rest = last_declarations_.view(); has_lost_any && !rest.empty();) {
    const std::string_view own = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(own.size() + 1);
    const std::string_view uri = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(uri.size() + 1);
    if (own == prefix) return uri;
  }
  const std::optional<xml::NamespaceId> id = reader.namespaces().resolve(prefix);
  return id ? std::optional(reader.namespaces().uri(*id)) : std::nullopt;
}

}  // namespace rowtree::xsd
