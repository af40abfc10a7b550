// Identity constraints, and the paths of their selectors and fields.
#include <cstddef>

#include "base/text.h"
#include "xsd/load/resolver.h"

namespace rowtree::xsd {
namespace {

class PathParser {
 public:
  explicit PathParser(const Node& node) : node_(node), rest_(node["xpath"]) {}

  Selection parse() {
    Selection selection{.source = rest_};
    do {
      selection.paths.push_back(path());
    } while (accept("|"));
    if (!rest_.empty()) refuse();
    const Selection::Path& first = selection.paths[0];
    std::string& plain = selection.plain_path;
    for (const NameTest& step : first.steps) plain += concat({plain.empty() ? "" : "/", step.local});
    if (first.attribute) plain += concat({plain.empty() ? "@" : "/@", first.attribute->local});
    if (selection.paths.size() > 1 || first.is_at_any_depth || plain.contains('*')) plain.clear();
    return selection;
  }

 private:
  [[noreturn]] void refuse() const {
    fail_at(node_, "XSD_INVALID",
            {"the xpath ", excerpt(node_["xpath"]), " is not a path of names with declared prefixes, as a ", node_.tag,
             " must be"});
  }

  /// Takes the tokens if they all come next.
  bool accept(std::string_view first, std::string_view second = {}) {
    std::string_view after = rest_;
    for (const std::string_view token : {first, second}) {
      if (!after.starts_with(token)) return false;
      after.remove_prefix(token.size());
      take(after, ' ');
    }
    rest_ = after;
    return true;
  }

  Selection::Path path() {
    Selection::Path path{.is_at_any_depth = accept(".", "//")};
    do {
      if (node_.tag == "field" && (accept("@") || accept("attribute", "::"))) {
        path.attribute = name_test("");
        break;
      }
      if (accept("child", "::") || !accept(".")) path.steps.push_back(name_test(default_namespace()));
    } while (accept("/"));
    return path;
  }

  /// XSD 1.1 can give names without a prefix a namespace.
  [[nodiscard]] std::string_view default_namespace() const {
    const Node& source = node_.find("xpathDefaultNamespace") != nullptr ? node_ : *node_.document->root;
    const std::string_view uri = source["xpathDefaultNamespace"];
    if (uri == "##targetNamespace") return node_.document->target_namespace;
    if (uri == "##defaultNamespace") return source.prefixes->uri_of("").value_or("");
    return uri == "##local" ? "" : uri;
  }

  NameTest name_test(std::string_view default_uri) {
    const std::string_view name = take_until(rest_, " /|");
    take(rest_, ' ');
    if (name == "*") return {.local = name};
    const std::size_t colon = name.find(':');
    const NameTest test{
        .uri = colon == std::string_view::npos ? default_uri : node_.prefixes->uri_of(name.substr(0, colon)),
        .local = name.substr(colon + 1)};
    if (!test.uri || colon == 0 || (test.local != "*" && !xml::is_ncname(test.local))) refuse();
    return test;
  }

  const Node& node_;
  /// Its white space is collapsed.
  std::string_view rest_;
};

}  // namespace

const Constraint& Resolver::constraint(const Node& node) {
  if (node.component != nullptr) return *static_cast<const Constraint*>(node.component);
  if (node.find("ref") != nullptr) fail_later_version(node, concat({"a ref on xs:", node.tag}));
  Constraint result{.kind = static_cast<Constraint::Kind>(index_of_word("unique key keyref", node.tag)),
                    .name = name_of_global(node)};
  for (const Node* child : node.children) {
    if (child->tag == "selector") result.selector = PathParser(*child).parse();
    if (child->tag == "field") result.fields.push_back(PathParser(*child).parse());
  }
  if (result.selector.paths.empty() || result.fields.empty()) {
    fail_at(node, "XSD_INVALID", {"a ", node.tag, " needs a selector and a field"});
  }
  if (result.kind == Constraint::Kind::keyref) {
    const Setting* refer = node.find("refer");
    if (refer != nullptr) result.referred = &constraint(library_.require("key", node, *refer));
    if (refer == nullptr || result.referred->fields.size() != result.fields.size()) {
      fail_at(node, "XSD_INVALID", {"a keyref must refer to a key with as many fields as its own"});
    }
  }
  const auto& kept = store_.make<Constraint>(std::move(result));
  node.component = &kept;
  return kept;
}

}  // namespace rowtree::xsd
