#include "xsd/validate/grammars.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "xsd/load/resolver.h"

namespace rowtree::xsd {

Grammars::Grammars(SchemaSettings settings, Host& host, Budget& budget, Diagnostics diagnostics)
    : settings_(std::move(settings)),
      is_main_given_(!settings_.main.empty()),
      host_(host),
      budget_(budget),
      diagnostics_(diagnostics),
      others_(settings_.files.size()),
      main_(settings_, host, budget, diagnostics) {
  if (!settings_.root.empty()) required_root_ = &main_.schemas().root(settings_.root);
}

Grammar& Grammars::choose(const QName& root, std::string_view location) {
  const bool is_declared = main_.root(root) != nullptr;
  if (required_root_ != nullptr || (is_declared && (is_main_given_ || location.empty()))) return main_;
  Library& library = main_.schemas().resolver().library();
  for (const std::string_view path : library.unread_files(root.uri, location, !is_declared && !is_main_given_)) {
    Grammar& other = starting_from(path);
    if (other.root(root) != nullptr) return other;
  }
  return main_;
}

void Grammars::want(const std::vector<const Node*>& directives) {
  for (const Node* directive : directives) {
    if (std::ranges::count(wanted_, directive) == 0) wanted_.push_back(directive);
  }
}

std::vector<Error> Grammars::unchecked() {
  std::vector<Error> notices = later_rules();
  for (const Node* directive : wanted_) {
    notices.push_back(make_error("XSD_NOT_CHECKED", {.line = directive->line},
                                 {describe_missing(*directive), ", so what it defines was not checked"},
                                 {Remedy("schemas", "takes it beside the others")}));
    notices.back().file = directive->document->path;
  }
  return notices;
}

std::vector<Error> Grammars::later_rules() {
  std::vector<Error> notices;
  const auto add = [&](const Document& document, std::uint32_t line, Pieces what) {
    Error& notice = notices.emplace_back(make_error("XSD_NOT_CHECKED", {.line = line}, what));
    notice.cause += " belongs to XSD 1.1, and was not checked";
    notice.file = document.path;
  };
  for (std::size_t i = 0; i <= others_.size(); ++i) {
    Grammar* grammar = i == 0 ? &main_ : others_[i - 1].get();
    if (grammar == nullptr) continue;
    const Resolver& resolver = grammar->schemas().resolver();
    for (const Node* node : resolver.unchecked()) {
      const std::string_view test = (*node)["test"];
      add(*node->document, node->line,
          {node->tag.starts_with("any") ? "the exclusion on xs:" : "the xs:", node->tag, test.empty() ? "" : " ",
           test.empty() ? "" : excerpt(test)});
    }
    for (const Document* document : resolver.library().own_documents()) {
      if (document->first_later_line != 0) add(*document, document->first_later_line, {"what vc:minVersion marks"});
    }
  }
  return notices;
}

Grammar& Grammars::starting_from(std::string_view path) {
  const auto file = std::ranges::find(settings_.files, path, &SchemaFile::path);
  std::unique_ptr<Grammar>& grammar = others_[static_cast<std::size_t>(file - settings_.files.begin())];
  settings_.main = path;
  if (!grammar) grammar = std::make_unique<Grammar>(settings_, host_, budget_, diagnostics_);
  return *grammar;
}

}  // namespace rowtree::xsd
