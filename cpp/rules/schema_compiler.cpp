#include "rules/schema_compiler.h"

#include <algorithm>

#include "base/text.h"

namespace rowtree::rules {
namespace {

using xpath::Op;

constexpr std::size_t kMostIncludeDepth = 50;
constexpr std::size_t kMostElements = 1'000'000;

/// Whether the rules are in XPath 1.0.
bool is_compatible(const Element& schema) {
  const std::string binding = lower_case(schema["queryBinding"]);
  if (binding.empty() || has_word("xslt xslt1 xpath exslt", binding)) return true;
  // Whatever XPath 3 adds is refused where it is used.
  if (has_word("xslt2 xpath2 xslt3 xpath3 xpath31", binding)) return false;
  schema.fail("RULES_UNSUPPORTED", {"the query binding ", excerpt(binding), " is not supported, only xslt and xslt2"});
}

bool is_abstract(const Element& element) { return element["abstract"] == "true"; }

bool is_global_declaration(const Element& element) {
  return element.is("let") ||
         (element.uri() == kXsltNamespace && has_word("function variable param key", element.tag()));
}

/// A misspelled `assert` must not pass for a rule that holds.
void allow_only(const std::vector<Element>& elements, std::string_view tags, std::string_view xsl_tags) {
  for (const Element& element : elements) {
    if (element.uri() == kXsltNamespace && !has_word(xsl_tags, element.tag())) {
      element.fail("RULES_UNSUPPORTED", {"xsl:", element.tag(), " is not supported here"});
    }
    const bool is_lost = element.uri().empty() && has_word(tags, element.tag());
    if (is_lost)
      element.fail("RULES_INVALID", {"<", element.tag(), "> must be in the namespace ", kSchematronNamespace});
    if (element.uri() == kSchematronNamespace && !has_word(tags, element.tag()) &&
        !has_word("title p", element.tag())) {
      element.fail("RULES_INVALID", {"<", element.tag(), "> is not allowed here"});
    }
  }
}

void check_depth(const Element& element, std::size_t depth) {
  if (depth > kMostIncludeDepth) element.fail("RULES_INVALID", {"this <", element.tag(), "> leads back to itself"});
}

bool is_mild(std::string_view flag) {
  return has_word("warning warn information informational info hint", lower_case(flag));
}

}  // namespace

SchemaCompiler::SchemaCompiler(Element root, RuleFiles& files, xpath::Program& program)
    : root_(root), files_(files), expressions_(program, is_compatible(root)), content_(content_of(root)) {
  index(content_, 0);
}

std::vector<Element> SchemaCompiler::content_of(const Element& parent) {
  std::vector<Element> content;
  add_content(parent, content, 0);
  return content;
}

void SchemaCompiler::add_content(const Element& parent, std::vector<Element>& content, std::size_t depth) {
  for (Element child : parent.children()) {
    if (child.is_text()) continue;
    if (++elements_ > kMostElements) {
      child.fail("LIMIT_RULES", {"the rules have more than ", kMostElements, " elements when they are written out"});
    }
    std::size_t hops = depth;
    for (; child.is("include"); child = files_.target_of(child)) check_depth(child, ++hops);
    const bool takes_content =
        (child.is("extends") && child.find("href")) || child.is_xsl("include") || child.is_xsl("import");
    if (takes_content || child.is("schema")) {
      check_depth(child, ++hops);
      add_content(takes_content ? files_.target_of(child) : child, content, hops);
    } else {
      content.push_back(child);
    }
  }
}

void SchemaCompiler::index(const std::vector<Element>& elements, std::size_t depth) {
  for (const Element& element : elements) {
    if (element.uri() != kSchematronNamespace) continue;
    if (element.find("id") && (!element.is("rule") || is_abstract(element))) {
      const auto [first, is_new] = named_.try_emplace({element.tag(), element["id"]}, element);
      // A file that is missing can be mistaken for another of its name, and its rules would then be left out.
      if (!is_new && first->second == element && element.is("pattern")) {
        element.fail("RULES_MISSING_FILE",
                     {"this pattern is included twice, perhaps in place of a file of the same name that was not given"},
                     {Remedy("rules", "takes that file too")});
      }
    }
    // Going down to the rules' content also finds every file that is included.
    if (has_word("pattern phase diagnostics rules rule", element.tag())) {
      check_depth(element, depth);
      index(content_of(element), depth + 1);
    }
  }
}

Element SchemaCompiler::by_id(std::string_view tag, const Element& reference, std::string_view id) const {
  const auto found = named_.find({tag, id});
  if (found == named_.end())
    reference.fail("RULES_INVALID", {"no ", tag == "rule" ? "abstract " : "", tag, " has the id ", excerpt(id)});
  return found->second;
}

void SchemaCompiler::list_phases(std::vector<std::string_view>& phases) const {
  for (const Element& element : content_) {
    if (element.is("phase")) phases.push_back(element.require("id"));
  }
}

/// Nothing if all patterns are active.
std::optional<Element> SchemaCompiler::find_phase(std::string_view phase) const {
  if (phase != "#ALL" && !named_.contains({"phase", phase})) phase = root_["defaultPhase"];
  return phase.empty() || phase == "#ALL" ? std::nullopt : std::optional(by_id("phase", root_, phase));
}

void SchemaCompiler::compile(std::string_view phase_name, std::vector<Pattern>& patterns) {
  allow_only(content_, "ns let phase pattern diagnostics properties rules",
             "function variable param key output strip-space preserve-space");
  for (const Element& element : content_) {
    if (element.is("ns")) expressions_.bind_prefix(element.require("prefix"), element.require("uri"));
  }
  const std::optional<Element> phase = find_phase(phase_name);
  const std::vector<Element> phase_content = phase ? content_of(*phase) : std::vector<Element>();
  allow_only(phase_content, "active let", "");
  std::vector<Element> chosen;
  std::vector<std::pair<Element, xpath::Definition*>> declared;
  xpath::Definitions phase_variables;
  for (const Element& element : phase_content) {
    if (element.is("active")) chosen.push_back(by_id("pattern", element, element.require("pattern")));
    if (element.is("let")) declared.emplace_back(element, &expressions_.declare(element, phase_variables));
  }

  std::vector<ActivePattern> active;
  for (const Element& element : content_) {
    if (is_global_declaration(element)) declared.emplace_back(element, &expressions_.declare(element, globals_));
    const bool is_chosen = !phase || std::ranges::count(chosen, element) > 0;
    if (element.is("pattern") && !is_abstract(element) && is_chosen) active.push_back(activate(element));
  }

  expressions_.scope.definitions = {&patterns_variables_, &globals_, &phase_variables};
  for (const auto& [element, definition] : declared) expressions_.define(element, *definition);
  for (const ActivePattern& pattern : active) patterns.push_back(compile_pattern(pattern));
  if (active.empty())
    phase.value_or(root_).fail("RULES_INVALID", {"there is no pattern here that could check a document"});
}

SchemaCompiler::ActivePattern SchemaCompiler::activate(const Element& element) {
  if (element.find("documents")) element.fail("RULES_UNSUPPORTED", {"a pattern for other documents is not supported"});
  ActivePattern pattern{.content = content_of(element)};
  if (element.find("is-a")) {
    allow_only(pattern.content, "param", "");
    std::erase_if(pattern.content, [](const Element& child) { return !child.is("param"); });
    pattern.parameters = std::exchange(pattern.content, content_of(by_id("pattern", element, element["is-a"])));
  }
  allow_only(pattern.content, "let rule", "variable");
  for (const Element& child : pattern.content) {
    if (is_global_declaration(child)) pattern.lets.emplace_back(child, &expressions_.declare(child, pattern.variables));
  }
  patterns_variables_.insert(pattern.variables.begin(), pattern.variables.end());
  return pattern;
}

Pattern SchemaCompiler::compile_pattern(const ActivePattern& pattern) {
  expressions_.set_parameters(pattern.parameters);
  expressions_.scope.definitions.push_back(&pattern.variables);
  for (const auto& [element, definition] : pattern.lets) expressions_.define(element, *definition);
  Pattern rules;
  for (const Element& element : pattern.content) {
    if (!element.is("rule") || is_abstract(element)) continue;
    Rule& rule = rules.emplace_back(Rule{.source = element});
    expressions_.begin_frame();
    rule.context = expressions_.pattern(element, "context");
    rule.context_slots = expressions_.scope.slots;
    expressions_.begin_frame();
    add_rule_content(element, rule, 0);
    rule.slots = expressions_.scope.slots;
  }
  expressions_.scope.definitions.pop_back();
  return rules;
}

void SchemaCompiler::add_rule_content(const Element& element, Rule& rule, std::size_t depth) {
  check_depth(element, depth);
  const std::vector<Element> content = content_of(element);
  allow_only(content, "let assert report extends", "variable");
  for (const Element& child : content) {
    try {
      if (child.is("assert") || child.is("report")) {
        rule.checks.push_back(compile_check(child, rule));
      } else if (child.is("extends")) {
        add_rule_content(by_id("rule", child, child.require("rule")), rule, depth + 1);
      } else if (child.is("let") || child.is_xsl("variable")) {
        const xpath::Expr* value = expressions_.build.finish(expressions_.variable_value(child));
        rule.variables.emplace_back(expressions_.declare_local(child), value);
      }
    } catch (Error& error) {
      child.place(error);
      throw;
    }
  }
}

Check SchemaCompiler::compile_check(const Element& element, const Rule& rule) {
  xpath::Builder& build = expressions_.build;
  Check check{.source = element, .id = expressions_.expanded(element.find("id") ? element["id"] : rule.source["id"])};
  xpath::Expr* test = expressions_.parse(element, "test");
  check.finds = build.finish(build.make({.op = element.is("assert") ? Op::is_false : Op::is_true}, {test}));
  check.test = expressions_.expanded(element["test"]);
  for (const Element& owner : {element, rule.source}) {
    if (check.subject == nullptr && owner.find("subject"))
      check.subject = build.finish(expressions_.parse(owner, "subject"));
    if (!check.flag.empty()) continue;
    for (const char* attribute : {"severity", "flag", "role"}) {
      const std::string_view flag = expressions_.expanded(owner[attribute]);
      if (check.flag.empty()) check.flag = flag;
      check.is_warning |= is_mild(flag);
    }
  }
  // A fatal flag outweighs a mild role.
  if (has_word("fatal error", lower_case(check.flag))) check.is_warning = false;
  add_message(element, check.message);
  for (std::string_view ids = element["diagnostics"]; !ids.empty();) {
    check.message.push_back({.text = " "});
    add_message(by_id("diagnostic", element, take_word(ids)), check.message);
  }
  return check;
}

void SchemaCompiler::add_message(const Element& element, std::vector<MessagePart>& message) {
  xpath::Builder& build = expressions_.build;
  for (const Element& child : element.children()) {
    xpath::Expr* value = nullptr;
    if (child.is_text()) {
      message.push_back({.text = expressions_.expanded(child.text())});
    } else if (child.is("value-of") || child.is_xsl("value-of") || child.is_xsl("copy-of")) {
      value = expressions_.joined(expressions_.parse(child, "select"));
    } else if (child.is("name")) {
      value = child.find("path") ? expressions_.parse(child, "path") : build.make({.op = Op::context_item});
      const bool is_text = value->shape == xpath::Shape::text;
      value = is_text ? expressions_.joined(value) : build.call("name", {value});
    } else if (child.uri() == kXsltNamespace && !child.is_xsl("text")) {
      child.fail("RULES_UNSUPPORTED", {"xsl:", child.tag(), " is not supported in a message"});
    } else {
      add_message(child, message);
    }
    if (value != nullptr) message.push_back({.value = build.finish(value)});
  }
}

}  // namespace rowtree::rules
