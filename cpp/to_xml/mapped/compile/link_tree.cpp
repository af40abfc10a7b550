#include "to_xml/mapped/compile/link_tree.h"

#include <algorithm>

#include "base/text.h"
#include "select/syntax.h"

namespace rowtree::mapped {
namespace {

constexpr std::size_t kMostSteps = 200;

std::vector<path::Step> parse_steps(std::string_view text, std::string_view option) {
  if (text.empty()) return {};
  if (text == kTextStep || text.ends_with(concat({"/", kTextStep}))) {
    std::vector<path::Step> steps =
        parse_steps(text.substr(0, text.size() == kTextStep.size() ? 0 : text.rfind('/')), option);
    steps.push_back({.local = std::string(kTextStep)});
    return steps;
  }
  path::ColumnPath parsed = path::parse_column_path(text, option);
  if (parsed.leaves_record())
    fail("OPTION_BAD_PATH", {}, {"the path ", excerpt(text), " must start below the root element"});
  if (parsed.steps.size() > kMostSteps) {
    fail("LIMIT_MAPPING", {}, {"the path ", excerpt(text), " has more than ", kMostSteps, " steps"});
  }
  return std::move(parsed.steps);
}

/// Without a schema, `item` moves on to the step's item in the sample, if there is one.
std::string name_of(const path::Step& step, const ImpliedSchema* implied, ImpliedSchema::Item*& item) {
  const bool keeps_prefix = implied != nullptr || (step.is_attribute && (step.prefix == "xsi" || step.prefix == "xml"));
  const std::string name = concat({step.is_attribute ? "@" : "", keeps_prefix ? step.qualified() : step.local});
  if (item != nullptr) item = implied->is_sampled() ? ImpliedSchema::find(*item, name) : nullptr;
  return item != nullptr ? item->name : name;
}

}  // namespace

std::string join_path(std::string_view parent, std::string_view name, std::uint32_t position) {
  const std::string path = concat({parent, parent.empty() ? "" : "/", name});
  return position > 1 ? concat({path, "[", position, "]"}) : path;
}

std::span<LinkStep* const> LinkStep::named(std::string_view child_name) const {
  return std::ranges::equal_range(children, child_name, {},
                                  [](const LinkStep* step) -> std::string_view { return step->name; });
}

LinkTree::LinkTree(const Mapping& mapping, Columns& columns, ImpliedSchema* implied, Problems& problems)
    : columns_(&columns), implied_(implied), problems_(&problems), has_exact_cells_(mapping.has_exact_cells) {
  steps_.push_back(std::make_unique<LinkStep>());
  if (implied != nullptr) root().item = &implied->root();
  Link& id = implied_step({}, "the document's id", 1).link;
  id.kind = LinkKind::column;
  if (mapping.documents == Documents::row) id.column = columns.row_number(0);
  if (mapping.documents == Documents::by_size) id.column = columns.document_number();
  if (mapping.documents == Documents::by_column)
    id.column = columns.find(mapping.document_column, "the documents' ids", {});

  // Their order is the document's, where nothing else gives one.
  for (const Rule& rule : mapping.links) step_at(rule.path, "links");
  for (std::size_t table = 0; table < mapping.tables.size(); ++table) {
    std::size_t rank = 0;
    for (const std::string_view path : mapping.tables[table].row_elements) {
      LinkStep& step = step_at(path, "rowElement");
      if (step.row_rank != kNone && step.row_table != table) {
        problems.add("GENERATE_BAD_GROUPING", step.path, {step.label(), " cannot stand for the rows of two tables"});
      }
      step.row_rank = rank++;
      step.row_table = table;
      repeat(step);
    }
  }
  for (const Rule& rule : mapping.links) add_link(rule, step_at(rule.path, "links"));
  for (const Rule& rule : mapping.keys) {
    LinkStep& step = step_at(rule.path, "keys");
    step.has_keys = true;
    if (rule.kind == LinkKind::column) step.keys.push_back(columns.find(rule.text, "the key of ", rule.path));
    repeat(step);
  }
  for (const Rule& rule : mapping.when) add_condition(rule, step_at(rule.path, "when"));
  for (const Rule& rule : mapping.keep_empty) {
    LinkStep& step = step_at(rule.path, "keepEmpty");
    step.keeps_empty |= rule.kind == LinkKind::none;
    if (rule.kind == LinkKind::none) continue;
    const std::size_t column = columns.find(rule.text, "the empty ", rule.path);
    step.marker = side_step(step, column == kNone ? kNone : columns.flag(column), "keepEmpty by a column");
  }
  for (const Rule& rule : mapping.order) {
    LinkStep& step = step_at(rule.path, "order");
    if (step.path.empty() || step.name.starts_with('@'))
      problems.add("GENERATE_BAD_LINK", step.path, {step.label(), " has no siblings to be ordered among"});
    step.order = side_step(step, columns.find(rule.text, "the order of ", rule.path), "order");
  }
  for (const std::string_view path : mapping.cdata) {
    LinkStep& step = step_at(path, "cdata");
    step.is_cdata = true;
    if (!step.name.starts_with('@') && (step.link.kind != LinkKind::none || mapping.auto_link)) continue;
    problems.add("GENERATE_BAD_LINK", step.path,
                 {step.label(), " is not an element whose text is linked, so it cannot be CDATA"});
  }
}

LinkStep* LinkTree::side_step(const LinkStep& step, std::size_t column, std::string_view option) {
  require_no_schema(step, option);
  if (column == kNone) return nullptr;
  LinkStep& side = implied_step({}, step.label(), 1);
  side.link = {.kind = LinkKind::column, .column = column};
  return &side;
}

void LinkTree::require_no_schema(const LinkStep& step, std::string_view feature) {
  if (has_schema())
    problems_->add("GENERATE_BAD_LINK", step.path,
                   {step.label(), " cannot take ", feature, " where there is a schema"});
}

void LinkTree::repeat(const LinkStep& step) const {
  if (step.item != nullptr) step.item->max_occurs = xsd::kUnbounded;
}

void LinkTree::add_link(const Rule& rule, LinkStep& step) {
  Link& link = step.link;
  if (link.kind != LinkKind::none) problems_->add("GENERATE_BAD_LINK", step.path, {step.label(), " has two links"});
  link = {.kind = rule.kind};
  step.holds_xml = rule.is_xml;
  if (rule.is_xml) require_no_schema(step, "inner XML");
  if (rule.is_xml && step.name.starts_with('@'))
    problems_->add("GENERATE_BAD_LINK", step.path, {step.path, " is an attribute, and cannot hold XML"});
  if (rule.kind == LinkKind::constant) link.text = rule.text;
  if (rule.kind == LinkKind::count) link.text = plain_path_of(rule.text);
  if (rule.kind == LinkKind::formula) add_formula(rule, step);
  if (rule.kind == LinkKind::column || rule.kind == LinkKind::sum)
    link.column = columns_->find(rule.text, "the link of ", rule.path);
  if (rule.kind == LinkKind::column && link.column != kNone) (*columns_)[link.column].is_linked = true;
  if (!rule.separator.empty() && link.column != kNone) {
    link.column = columns_->pieces(link.column, rule.separator);
    const std::string_view element = std::string_view(step.path).substr(0, step.path.find("/@"));
    if (!element.starts_with('@')) repeat(step_at(element, "links"));
  }
  if (step.item == nullptr) return;
  step.item->is_nillable |= link.kind == LinkKind::nil;
  step.item->has_text |=
      !implied_->is_sampled() && link.kind != LinkKind::nil && !(link.kind == LinkKind::constant && link.text.empty());
}

void LinkTree::add_formula(const Rule& rule, LinkStep& step) {
  using Kind = formula::Reference::Kind;
  const std::string option = concat({"links.", rule.path});
  const formula::Source source{.text = rule.text, .option = option, .allows_totals = true, .reads_cells = true};
  Link& link = step.link;
  link.formula = columns_->parse(source, step.path);
  if (link.formula == nullptr) {
    link.kind = LinkKind::column;
    return;
  }
  const auto references = link.formula->references();
  const auto spans_rows = [](const formula::Reference& reference) {
    return reference.kind == Kind::sum || reference.kind == Kind::total;
  };
  if (references.empty() && !link.formula->evaluate()) {
    const Fault& fault = link.formula->fault();
    problems_->add("GENERATE_BAD_LINK", step.path,
                   {"the formula ", excerpt(rule.text), " (", step.label(), "): ", fault.cause}, fault.remedies);
    link.kind = LinkKind::column;
  } else if (references.empty() && !trimmed(link.formula->value()).empty()) {
    link.kind = LinkKind::constant;
    link.text = link.formula->value();
  } else if (std::ranges::none_of(references, spans_rows)) {
    link.kind = LinkKind::column;
    link.column = columns_->result(*link.formula, source, table_at(step), step.path);
  } else {
    link.text = rule.text;
    for (const formula::Reference& reference : references) {
      LinkStep& operand = *link.operands.emplace_back(&implied_step({}, step.label(), 1));
      operand.link = reference.kind == Kind::total
                         ? Link{.kind = LinkKind::total, .text = plain_path_of(reference.path)}
                         : Link{.kind = reference.kind == Kind::sum ? LinkKind::sum : LinkKind::column,
                                .column = columns_->operand(reference, table_at(step))};
    }
  }
}

void LinkTree::add_condition(const Rule& rule, LinkStep& step) {
  if (step.name.starts_with('@')) {
    problems_->add("GENERATE_BAD_LINK", step.path,
                   {step.path, " is an attribute, and only an element takes a condition"});
  }
  const std::string option = concat({"when.", rule.path});
  const formula::Source source{.text = rule.text, .option = option, .is_condition = true, .reads_cells = true};
  if (rule.kind == LinkKind::column) {
    step.when = columns_->find(rule.text, "the condition of ", rule.path);
  } else if (formula::Formula* formula = columns_->parse(source, step.path)) {
    step.when = columns_->result(*formula, source, table_at(step), step.path);
  }
}

std::size_t LinkTree::table_at(const LinkStep& step) const {
  for (std::string_view path = step.path;; path = path.substr(0, path.rfind('/'))) {
    const LinkStep& at = path.empty() ? root() : *steps_[steps_by_path_.find(path)->second];
    if (at.row_rank != kNone || !path.contains('/')) return at.row_table;
  }
}

std::string LinkTree::plain_path_of(std::string_view path) const {
  std::string plain;
  ImpliedSchema::Item* item = root().item;
  for (const path::Step& next : parse_steps(path, "links")) plain = join_path(plain, name_of(next, implied_, item));
  return plain;
}

LinkStep& LinkTree::step_at(std::string_view path, std::string_view option) {
  LinkStep* step = &root();
  for (const path::Step& next : parse_steps(path, option)) {
    LinkStep& parent = *step;
    ImpliedSchema::Item* item = parent.item;
    const std::string name = name_of(next, implied_, item);
    const auto position = std::max<std::uint32_t>(next.index, 1);
    const auto [entry, is_new] =
        steps_by_path_.try_emplace(join_path(parent.path, name, position), static_cast<std::uint32_t>(steps_.size()));
    if (is_new) {
      parent.children.push_back(&implied_step(parent, name, position));
      if (implied_ != nullptr && !implied_->is_sampled()) item = &implied_->add(*parent.item, name);
      parent.children.back()->item = item;
      if (item != nullptr && implied_->is_sampled()) item->max_occurs = std::max(item->max_occurs, position);
      if (item != nullptr && !implied_->is_sampled()) check_position(parent, *parent.children.back());
    }
    step = steps_[entry->second].get();
    step->is_pinned |= next.index > 0;
  }
  return *step;
}

/// Where the links give the order, each position is an item of its own, so none may come before the one below it.
void LinkTree::check_position(const LinkStep& parent, const LinkStep& step) {
  const std::string before = join_path(parent.path, step.name, step.position - 1);
  if (step.position == 1 || steps_by_path_.contains(before)) return;
  problems_->add("GENERATE_BAD_PATH", step.path,
                 {step.path, " is linked before ", before, ", and without a schema the links give the order"});
}

LinkStep& LinkTree::implied_step(const LinkStep& parent, std::string_view name, std::uint32_t position) {
  LinkStep& step = *steps_.emplace_back(std::make_unique<LinkStep>());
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
  (*columns_)[column].is_used = (*columns_)[column].is_linked = true;
  return true;
}

void LinkTree::complete() {
  for (const auto& step : steps_) {
    // A heap sort adds the least code.
    const auto precedes = [](const LinkStep* left, const LinkStep* right) {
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
