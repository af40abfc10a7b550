#include "to_xml/mapped/link_tree.h"

#include <algorithm>

#include "select/syntax.h"

namespace rowtree::mapped {
namespace {

constexpr std::size_t kMostSteps = 200;

std::vector<path::Step> parse_steps(std::string_view text, std::string_view option) {
  if (text.empty()) return {};
  path::ColumnPath parsed = path::parse_column_path(text, option);
  if (parsed.leaves_record())
    fail("OPTION_BAD_PATH", {}, {"the path ", excerpt(text), " must start below the root element"});
  if (parsed.steps.size() > kMostSteps) {
    fail("LIMIT_MAPPING", {}, {"the path ", excerpt(text), " has more than ", kMostSteps, " steps"});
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

}  // namespace

std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position) {
  const std::string path = concat({parent, parent.empty() ? "" : "/", name});
  return position > 1 ? concat({path, "[", position, "]"}) : path;
}

std::span<Step* const> Step::named(std::string_view child_name) const {
  return std::ranges::equal_range(children, child_name, {},
                                  [](const Step* step) -> std::string_view { return step->name; });
}

LinkTree::LinkTree(const Mapping& mapping, std::span<const table::Field> fields, Problems& problems)
    : fields_(fields), problems_(&problems), columns_(names_of(fields)), uses_(fields.size()) {
  steps_.push_back(std::make_unique<Step>());
  Link& id = implied_step({}, "the document's id", 1).link;
  id.kind = LinkKind::column;

  for (const Rule& rule : mapping.links) add_link(rule);
  for (const Rule& rule : mapping.keys) {
    Step& step = step_at(rule.path, "keys");
    step.has_keys = true;
    if (rule.kind == LinkKind::column) step.keys.push_back(find_column(rule, "the key of "));
  }
  for (const Rule& rule : mapping.when) {
    Step& step = step_at(rule.path, "when");
    step.when = find_column(rule, "the condition of ");
    if (step.name.starts_with('@')) {
      problems.add("GENERATE_BAD_LINK", step.path,
                   {step.path, " is an attribute, and only an element takes a condition"});
    }
  }
  std::size_t rank = 0;
  for (const Rule& rule : mapping.row_elements) step_at(rule.path, "rowElement").row_rank = rank++;
  if (mapping.documents == Documents::by_column)
    id.column = find_column({.text = mapping.document_column}, "the documents' ids");
}

void LinkTree::add_link(const Rule& rule) {
  Step& step = step_at(rule.path, "links");
  Link& link = step.link;
  if (link.kind != LinkKind::none) problems_->add("GENERATE_BAD_LINK", step.path, {step.label(), " has two links"});
  link = {.kind = rule.kind};
  if (rule.kind == LinkKind::constant) link.text = rule.text;
  if (rule.kind == LinkKind::count) {
    for (const path::Step& next : parse_steps(rule.text, "links")) link.text = join_path(link.text, name_of(next));
  }
  if (rule.kind == LinkKind::column || rule.kind == LinkKind::sum) link.column = find_column(rule, "the link of ");
  if (rule.kind == LinkKind::column && link.column != kNone) uses_[link.column] |= kLinked;
}

std::size_t LinkTree::find_column(const Rule& rule, std::string_view purpose) {
  if (const std::size_t column = columns_.find(rule.text); column != kNone) {
    uses_[column] |= kNamed;
    return column;
  }
  std::vector<std::string> names;
  for (const table::Field& field : fields_) names.push_back(excerpt(field.name));
  problems_->add("GENERATE_UNKNOWN_COLUMN", rule.path,
                 {"the table has no column ", excerpt(rule.text), " for ", purpose, rule.path,
                  names.empty() ? "" : "; use ", list_choices(names)});
  return kNone;
}

Step& LinkTree::step_at(std::string_view path, std::string_view option) {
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

Step& LinkTree::implied_step(const Step& parent, std::string_view name, std::uint32_t position) {
  Step& step = *steps_.emplace_back(std::make_unique<Step>());
  step.name = name;
  step.position = position;
  step.path = join_path(parent.path, name, position);
  step.plain_path = join_path(parent.plain_path, name);
  return step;
}

bool LinkTree::link_column(std::string_view path, std::size_t column) {
  Link& link = step_at(path, "links").link;
  if (link.kind != LinkKind::none) return false;
  link = {.kind = LinkKind::column, .column = column};
  uses_[column] |= kLinked;
  return true;
}

void LinkTree::complete() {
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

}  // namespace rowtree::mapped
