#include "to_xml/mapped/mapping.h"

#include <algorithm>

#include "base/error.h"
#include "select/syntax.h"

namespace rowtree::generate {
namespace {

constexpr std::size_t kMostSteps = 200;

std::vector<path::Step> parse_steps(std::string_view text, std::string_view option) {
  if (text.empty()) return {};
  path::ColumnPath parsed = path::parse_column_path(text, option);
  if (parsed.leaves_record()) {
    fail("OPTION_BAD_PATH", {}, {"the path ", excerpt(text), " in `", option, "` must start below the root element"});
  }
  if (parsed.steps.size() > kMostSteps) {
    fail("LIMIT_MAPPING", {}, {"the path ", excerpt(text), " in `", option, "` has more than ", kMostSteps, " steps"});
  }
  return std::move(parsed.steps);
}

std::string name_of(const path::Step& step) {
  if (!step.is_attribute) return step.local;
  if (step.prefix == "xsi" || step.prefix == "xml") return concat({"@", step.prefix, ":", step.local});
  return concat({"@", step.local});
}

std::vector<std::string> names_of(std::span<const table::Field> fields) {
  std::vector<std::string> names;
  for (const table::Field& field : fields) names.push_back(field.name);
  return names;
}

/// An option that is one text or an array of them.
std::span<const Value> one_or_many(const Value& value) {
  return value.kind() == Value::Kind::text ? std::span(&value, 1) : value.items();
}

}  // namespace

std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position) {
  const std::string path = concat({parent, parent.empty() ? "" : "/", name});
  return position > 1 ? concat({path, "[", position, "]"}) : path;
}

std::string plain_path_of(std::string_view path, std::string_view option) {
  std::string plain;
  for (const path::Step& step : parse_steps(path, option)) plain = join_path(plain, name_of(step));
  return plain;
}

std::string list_choices(std::span<const std::string> choices) {
  constexpr std::size_t kMostListed = 20;
  std::string list;
  for (std::size_t at = 0; at < choices.size(); ++at) {
    if (at > 0) list += at + 1 == choices.size() || at == kMostListed ? " or " : ", ";
    if (at == kMostListed) return concat({list, choices.size() - at, " more"});
    list += choices[at];
  }
  return list;
}

void Findings::add_problem(const char* code, std::string_view path, Pieces message) {
  constexpr std::size_t kMostProblems = 100;
  Problem problem{.code = code, .path = std::string(path), .message = concat(message)};
  // One step is planned once for each type or branch that has it.
  if (problems.size() < kMostProblems &&
      std::ranges::find(problems, problem.message, &Problem::message) == problems.end()) {
    problems.push_back(std::move(problem));
  }
}

void Findings::fail_if_any() const {
  if (!problems.empty()) fail(problems.front().code, {}, {problems.front().message});
  if (open.empty()) return;
  constexpr std::size_t kMostListed = 20;
  std::string list;
  for (std::size_t at = 0; at < std::min(open.size(), kMostListed); ++at) {
    list += concat({at > 0 ? "; " : "", list_choices(open[at])});
  }
  fail("GENERATE_UNLINKED_ITEM", {},
       {"`links` has nothing for ", counted(open.size(), "required item"), ": ", list,
        open.size() > kMostListed ? "; …" : ""});
}

std::span<Step* const> Step::named(std::string_view child_name) const {
  return std::ranges::equal_range(children, child_name, {},
                                  [](const Step* step) -> std::string_view { return step->name; });
}

std::string_view Step::label() const { return path.empty() ? std::string_view("the root") : path; }

Mapping::Mapping(const Value& options, std::span<const table::Field> fields, Findings& findings)
    : fields_(fields), findings_(&findings), columns_(names_of(fields)), uses_(fields.size()) {
  steps_.push_back(std::make_unique<Step>());

  const Value& links = options["links"];
  for (std::size_t at = 0; at < links.keys().size(); ++at) {
    Step& step = step_at(links.keys()[at], "links");
    if (step.link.kind != Link::Kind::none) {
      findings.add_problem("GENERATE_BAD_LINK", step.path, {"`links` has two paths for ", step.label()});
    }
    step.link = read_link(links.items()[at], step.path);
    if (step.link.kind == Link::Kind::column && step.link.column != kNone) uses_[step.link.column] |= kLinked;
  }
  const Value& keys = options["keys"];
  for (std::size_t at = 0; at < keys.keys().size(); ++at) {
    Step& step = step_at(keys.keys()[at], "keys");
    step.has_keys = true;
    for (const Value& name : one_or_many(keys.items()[at]))
      step.keys.push_back(find_column(name.text(), "keys", step.path));
  }
  const Value& when = options["when"];
  for (std::size_t at = 0; at < when.keys().size(); ++at) {
    Step& step = step_at(when.keys()[at], "when");
    step.when = find_column(when.items()[at].text(), "when", step.path);
    if (step.name.starts_with('@')) {
      findings.add_problem("GENERATE_BAD_LINK", step.path,
                           {"`when` is for elements, and ", step.path, " is an attribute"});
    }
  }
  for (const Value& path : one_or_many(options["rowElement"]))
    step_at(path.text(), "rowElement").row_rank = row_elements++;

  const Value& cut = options["documents"];
  if (cut.text() == "row") documents = Documents::row;
  if (cut.has("by")) {
    documents = Documents::by_column;
    document_column = find_column(cut["by"].text(), "documents", {});
  }
}

Link Mapping::read_link(const Value& link, std::string_view path) {
  if (link.kind() == Value::Kind::text)
    return {.kind = Link::Kind::column, .column = find_column(link.text(), "links", path)};
  if (link.has("sum")) return {.kind = Link::Kind::sum, .column = find_column(link["sum"].text(), "links", path)};
  if (link.has("count")) return {.kind = Link::Kind::count, .text = plain_path_of(link["count"].text(), "links")};
  if (link.has("index")) return {.kind = Link::Kind::index};
  if (link["value"].is_null()) return {.kind = Link::Kind::nil};
  return {.kind = Link::Kind::constant, .text = std::string(link["value"].text())};
}

std::size_t Mapping::find_column(std::string_view name, std::string_view option, std::string_view path) {
  if (const std::size_t column = columns_.find(name); column != kNone) {
    uses_[column] |= kNamed;
    return column;
  }
  std::vector<std::string> names;
  for (const table::Field& field : fields_) names.push_back(excerpt(field.name));
  findings_->add_problem("GENERATE_UNKNOWN_COLUMN", path,
                         {"`", option, "` names the column ", excerpt(name), path.empty() ? "" : " for ", path,
                          ", which the table lacks", names.empty() ? "" : "; use ", list_choices(names)});
  return kNone;
}

Step& Mapping::step_at(std::string_view path, std::string_view option) {
  Step* step = &root();
  for (const path::Step& next : parse_steps(path, option)) {
    const std::string name = name_of(next);
    const auto position = std::max<std::uint32_t>(next.index, 1);
    const auto [entry, is_new] =
        steps_by_path_.try_emplace(join_path(step->path, name, position), static_cast<std::uint32_t>(steps_.size()));
    if (is_new) step->children.push_back(&implied_step(*step, name, position));
    step = steps_[entry->second].get();
    step->is_pinned |= next.index > 0;
  }
  return *step;
}

Step& Mapping::implied_step(const Step& parent, std::string_view name, std::uint32_t position) {
  Step& step = *steps_.emplace_back(std::make_unique<Step>());
  step.name = name;
  step.position = position;
  step.path = join_path(parent.path, name, position);
  step.plain_path = join_path(parent.plain_path, name);
  return step;
}

bool Mapping::link_column(std::string_view path, std::size_t column) {
  Link& link = step_at(path, "links").link;
  if (link.kind != Link::Kind::none) return false;
  link = {.kind = Link::Kind::column, .column = column};
  uses_[column] |= kLinked;
  return true;
}

void Mapping::complete() {
  for (const auto& step : steps_) {
    // A heap sort adds the least code.
    const auto precedes = [](const Step* left, const Step* right) {
      return left->name != right->name ? left->name < right->name : left->position < right->position;
    };
    std::ranges::make_heap(step->children, precedes);
    std::ranges::sort_heap(step->children, precedes);
    for (std::size_t at = 1; at < step->children.size(); ++at) {
      if (step->children[at - 1]->name == step->children[at]->name) step->children[at - 1]->is_pinned = true;
    }
  }
}

}  // namespace rowtree::generate
