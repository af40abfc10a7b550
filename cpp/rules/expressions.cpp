#include "rules/expressions.h"

#include <algorithm>

#include "base/text.h"
#include "formats/xml/names.h"
#include "xsd/values/text.h"

namespace rowtree::rules {
namespace {

using xpath::Expr;
using xpath::Op;

/// Abstract patterns and rules are compiled for each use, so a small file can stand for much.
constexpr std::size_t kMostExpandedBytes = std::size_t{16} << 20;
constexpr std::size_t kMostInstructionDepth = 200;

std::vector<Element> without_blanks(std::vector<Element> elements) {
  std::erase_if(elements, [](const Element& element) {
    return element.is_text() && xsd::without_outer_spaces(element.text()).empty();
  });
  return elements;
}

bool has_instructions(const Element& element) {
  const xpath::Tree& tree = element.tree();
  for (xpath::NodeId node = element.node + 1; node < tree.end(element.node); ++node) {
    if (tree.spelling(node).uri == kXsltNamespace) return true;
  }
  return false;
}

/// A function's, which come first in it.
std::size_t count_parameters(const std::vector<Element>& children) {
  return static_cast<std::size_t>(
      std::ranges::find_if(children, [](const Element& child) { return !child.is_xsl("param"); }) - children.begin());
}

}  // namespace

Expressions::Expressions(xpath::Program& program, bool is_compatible)
    : scope{.program = &program, .prefixes = this, .is_compatible = is_compatible}, build(scope.builder()) {}

std::optional<std::string_view> Expressions::uri_of(std::string_view prefix) const {
  const auto declared = prefixes_.find(prefix);
  if (declared != prefixes_.end()) return declared->second;
  return current_.tree().uri_of(current_.node, prefix);
}

auto Expressions::at(const Element& element, auto action) {
  current_ = element;
  scope.file = element.file->path;
  last_parameter_.reset();
  try {
    return action();
  } catch (Error& error) {
    last_parameter_.value_or(element).place(error);
    throw;
  }
}

void Expressions::set_parameters(std::span<const Element> parameters) {
  parameters_.clear();
  for (const Element& parameter : parameters) parameters_.emplace(parameter.require("name"), parameter);
}

std::string_view Expressions::expanded(std::string_view text) {
  const auto count = [this](std::size_t bytes) {
    if (bytes_ += bytes; bytes_ <= kMostExpandedBytes) return;
    fail("LIMIT_RULES", {},
         {"the rules have more than ", kMostExpandedBytes, " bytes of tests and messages when they are written out"});
  };
  count(text.size() + 1);
  if (parameters_.empty() || !text.contains('$')) return text;
  std::string result;
  while (result += take_until(text, "$"), take(text, '$')) {
    const char* const end = xml::skip_name_characters(text.data(), text.data() + text.size());
    std::string_view name(text.data(), end);
    name = name.substr(0, name.find(':'));
    // In a message, a full stop may follow the name.
    while (name.ends_with('.') && !parameters_.contains(name)) name.remove_suffix(1);
    if (const auto parameter = parameters_.find(name); parameter != parameters_.end()) {
      const std::string_view value = parameter->second.require("value");
      count(value.size());
      result += value;
      text.remove_prefix(name.size());
      last_parameter_ = parameter->second;
    } else {
      result += '$';
    }
  }
  return scope.program->arena.keep(result);
}

void Expressions::begin_frame() {
  scope.locals.clear();
  scope.slots = 0;
}

Expr* Expressions::parse(const Element& owner, std::string_view attribute) {
  return at(owner, [&] { return xpath::parse(expanded(owner.require(attribute)), scope); });
}

std::vector<const Expr*> Expressions::pattern(const Element& owner, std::string_view attribute) {
  Expr* expression = parse(owner, attribute);
  return at(owner, [&] { return build.finish_pattern(expression); });
}

std::uint32_t Expressions::declare_local(const Element& variable) {
  return at(variable, [&] { return scope.declare(variable.require("name")); });
}

xpath::SequenceType Expressions::type_of(const Element& element) {
  return element.find("as") ? at(element, [&] { return xpath::parse_type(element["as"], scope); })
                            : xpath::SequenceType();
}

Expr* Expressions::converted(const Element& element, Expr* value, std::string_view owner) {
  if (!element.find("as")) return value;
  const xpath::Item name = xpath::Item::of_text(scope.program->arena.keep(concat({owner, element["name"]})));
  return build.make({.op = Op::convert, .type = type_of(element), .value = name}, {value});
}

Expr* Expressions::variable_value(const Element& variable) {
  const std::string_view attribute = variable.is("let") ? "value" : "select";
  Expr* value = nullptr;
  if (variable.find(attribute)) {
    value = parse(variable, attribute);
  } else if (variable.find("as")) {
    value = instructions(without_blanks(variable.children()));
  } else if (has_instructions(variable)) {
    value = as_text_node(joined(instructions(without_blanks(variable.children())), ""));
  } else if (variable.children().empty()) {
    value = build.text("");
  } else {
    // The element stands for the document that holds its content.
    value = build.literal(xpath::Item::of_node(variable.tree(), variable.node));
  }
  return converted(variable, value, "the variable $");
}

Expr* Expressions::joined(Expr* value, std::string_view separator) {
  if (scope.is_compatible) return build.call("string", {value});
  Expr* texts = build.make({.op = Op::map}, {value, build.call("string", {build.make({.op = Op::context_item})})});
  return build.call("string-join", {texts, build.text(separator)});
}

/// No nodes are made here. What a text node would be used for, its untyped value does as well.
Expr* Expressions::as_text_node(Expr* text) {
  return build.make({.op = Op::cast, .type = {.item = {xpath::Type::untyped}}}, {text});
}

Expr* Expressions::instructions(std::span<const Element> elements) {
  if (!elements.empty() && depth_ >= kMostInstructionDepth) {
    elements[0].fail("LIMIT_RULES",
                     {"instructions and variables nest more than ", kMostInstructionDepth, " levels deep"});
  }
  ++depth_;
  std::vector<Expr*> parts;
  for (; !elements.empty() && !elements[0].is_xsl("variable"); elements = elements.subspan(1)) {
    parts.push_back(instruction(elements[0]));
  }
  if (!elements.empty()) {
    Expr* value = variable_value(elements[0]);
    const std::uint32_t slot = declare_local(elements[0]);
    parts.push_back(build.make({.op = Op::let, .slot = slot}, {value, instructions(elements.subspan(1))}));
    scope.locals.pop_back();
  }
  --depth_;
  return parts.size() == 1 ? parts[0] : build.make({.op = Op::sequence}, parts);
}

Expr* Expressions::selected(const Element& element) {
  return element.find("select") ? parse(element, "select") : instructions(without_blanks(element.children()));
}

Expr* Expressions::instruction(const Element& element) {
  if (element.is_text() || element.is_xsl("text")) return as_text_node(build.text(element.text()));
  if (element.is_xsl("sequence") || element.is_xsl("copy-of")) return selected(element);
  if (element.is_xsl("value-of")) {
    return as_text_node(
        joined(selected(element), element.find("separator").value_or(element.find("select") ? " " : "")));
  }
  if (element.is_xsl("if")) return choice({&element, 1});
  if (element.is_xsl("choose")) return choice(without_blanks(element.children()));
  if (element.is_xsl("for-each")) {
    return build.make({.op = Op::map}, {parse(element, "select"), instructions(without_blanks(element.children()))});
  }
  if (element.is_xsl("message") && element["terminate"] != "yes") return build.make({.op = Op::sequence});
  if (element.is_xsl("message"))
    return build.call("error", {build.make({.op = Op::sequence}), joined(selected(element))});
  element.fail("RULES_UNSUPPORTED", {"<", element.tree().spelling(element.node).qualified,
                                     "> is not supported in a function or a variable"});
}

Expr* Expressions::choice(std::span<const Element> branches) {
  Expr* result = build.make({.op = Op::sequence});
  for (std::size_t place = branches.size(); place-- > 0;) {
    const Element& branch = branches[place];
    Expr* body = instructions(without_blanks(branch.children()));
    result =
        branch.is_xsl("otherwise") ? body : build.make({.op = Op::condition}, {parse(branch, "test"), body, result});
  }
  return result;
}

xpath::Definition& Expressions::declare(const Element& element, xpath::Definitions& definitions) {
  const std::string_view name = element.require("name");
  const std::vector<Element> children = without_blanks(element.children());
  const std::size_t arity = element.is_xsl("function") ? count_parameters(children) : 0;
  xpath::Definition*& entry = definitions[at(element, [&] {
    if (element.is_xsl("key")) return xpath::Scope::key_key(name);
    return element.is_xsl("function") ? scope.function_key(name, arity) : scope.variable_key(name);
  })];
  if (entry != nullptr && element.is_xsl("key")) return *entry;
  if (entry != nullptr) element.fail("RULES_INVALID", {excerpt(name), " is declared twice"});
  entry = &scope.program->store.make<xpath::Definition>();
  entry->name = name;
  entry->memo = scope.program->memos++;
  for (std::size_t place = 0; place < arity; ++place) entry->parameters.push_back(type_of(children[place]));
  return *entry;
}

void Expressions::define(const Element& element, xpath::Definition& definition) {
  begin_frame();
  at(element, [&] {
    if (element.is_xsl("key")) {
      const Expr* use = build.finish(parse(element, "use"));
      for (const Expr* selection : pattern(element, "match")) definition.key_parts.emplace_back(selection, use);
    } else if (element.is_xsl("function")) {
      const std::vector<Element> children = without_blanks(element.children());
      for (std::size_t place = 0; place < definition.parameters.size(); ++place) declare_local(children[place]);
      Expr* body = instructions(std::span(children).subspan(definition.parameters.size()));
      definition.body = build.finish(converted(element, body, "the result of "));
    } else {
      definition.body = build.finish(variable_value(element));
    }
  });
  definition.slots = std::max(definition.slots, scope.slots);
}

}  // namespace rowtree::rules
