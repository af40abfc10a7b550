// Settles how rows are grouped: which nodes stand for rows, which are told apart by keys, and who keeps each total.
#include <algorithm>

#include "to_xml/mapped/plan.h"

namespace rowtree::generate {
namespace {

bool is_variant(const Node& node) { return node.parent != nullptr && node.parent->has_variants; }

/// The step whose `keys`, `when` and `rowElement` apply to `node`. For a variant they apply to its parent.
const Step* options_of(const Node& node) { return is_variant(node) ? nullptr : node.step; }

/// What repeats when `node` does: itself, or a sequence around it. Null when it occurs once.
Node* repeater_of(Node& node) {
  Node* at = &node;
  while (at->max_occurs == 1 && at->parent->step == nullptr) at = at->parent;
  return at->max_occurs > 1 ? at : nullptr;
}

/// Such as a note. Though it may repeat, it is no rival to the element that holds it as the one that stands for a row.
bool is_optional_value(const Node& node) {
  return !node.is_required && node.children.empty() && node.slots.size() == 1 &&
         node.slots[0]->role == Slot::Role::text;
}

class ScopePlanner {
 public:
  ScopePlanner(Plan& plan, const Mapping& mapping, Findings& findings)
      : plan_(&plan), mapping_(&mapping), findings_(&findings) {}

  void run() {
    Node& top = plan_->top();
    plan_->nodes.clear();
    plan_->documents = mapping_->documents;
    number(top);
    traits_.resize(plan_->nodes.size());
    for (Node* node : plan_->nodes) read_options(*node);
    choose_row_elements();
    assign_scopes(top, nullptr);
    for (Slot* slot : plan_->slots) place_slot(*slot);
    for (const auto& scope : plan_->scopes) settle_keys(*scope);
    for (std::size_t id = plan_->nodes.size(); id-- > 0;) summarize(*plan_->nodes[id]);
  }

 private:
  struct Traits {
    /// One node stands for any number of instances.
    bool repeats = false;
    bool is_per_row = false;
    const Step* keys = nullptr;
  };

  void number(Node& node) {
    node.id = plan_->nodes.size();
    plan_->nodes.push_back(&node);
    for (Slot* slot : node.slots) {
      slot->id = plan_->slots.size();
      plan_->slots.push_back(slot);
    }
    for (Node* child : node.children) number(*child);
    node.end_id = plan_->nodes.size();
  }

  void read_options(Node& node) {
    for (const Part& part : node.content) mark_repeats(part);
    const Step* step = options_of(node);
    if (step == nullptr) return;
    node.when = step->when;
    node.row_rank = step->row_rank;
    if (node.row_rank != kNone && std::ranges::find(plan_->row_paths, step->path) == plan_->row_paths.end()) {
      plan_->row_paths.push_back(step->path);
    }
    if (plan_->documents == Documents::row || (!step->has_keys && node.row_rank == kNone)) return;

    const Node* repeater = step->path.empty() ? nullptr : repeater_of(node);
    if (repeater == nullptr) {
      findings_->add_problem("GENERATE_BAD_GROUPING", step->path,
                             {step->label(), " does not repeat, so `", step->has_keys ? "keys" : "rowElement",
                              "` cannot name it; `documents` can make a document of each row or group"});
      return;
    }
    Traits& traits = traits_[repeater->id];
    traits.repeats = true;
    traits.is_per_row |= node.row_rank != kNone;
    if (step->has_keys) traits.keys = step;
    if (traits.is_per_row && traits.keys != nullptr) {
      findings_->add_problem("GENERATE_BAD_GROUPING", step->path,
                             {step->path, " is the `rowElement`, whose rows are never merged, so it takes no `keys`"});
    }
  }

  void mark_repeats(const Part& part) {
    for (const Part& branch : part.branches) mark_repeats(branch);
    if (part.nodes.size() != 1) return;
    const Node& node = *part.nodes.front();
    traits_[node.id].repeats = node.max_occurs > 1 && node.is_mapped && (node.step == nullptr || !node.step->is_pinned);
  }

  /// The first slot with a column at or below `node`, without crossing a node that repeats.
  [[nodiscard]] const Slot* first_own_cell(const Node& node) const {
    for (const Slot* slot : node.slots) {
      if (slot->kind() == Link::Kind::column) return slot;
    }
    for (const Node* child : node.children) {
      if (const Slot* slot = traits_[child->id].repeats ? nullptr : first_own_cell(*child)) return slot;
    }
    return nullptr;
  }

  /// A wrong guess would merge rows that look alike, so the row element is inferred only when there is no rival.
  void choose_row_elements() {
    std::vector<Node*> candidates;
    std::size_t end_of_candidate = 0;
    for (Node* node : plan_->at_and_below(plan_->root()).subspan(1)) {
      const Slot* cell = traits_[node->id].repeats ? first_own_cell(*node) : nullptr;
      if (cell == nullptr) continue;
      if (std::ranges::any_of(plan_->at_and_below(*node),
                              [&](const Node* at) { return traits_[at->id].keys != nullptr; }))
        continue;
      if (is_optional_value(*node) && node->id < end_of_candidate) continue;
      end_of_candidate = std::max(end_of_candidate, node->end_id);
      candidates.push_back(node);
      // A sequence goes by the name of one of its elements.
      const Step* named = nullptr;
      for (const Node* at = cell->node; at != node->parent; at = at->parent) {
        if (at->step != nullptr) named = at->step;
      }
      auto& choices = plan_->row_choices;
      if (named != nullptr && std::ranges::find(choices, named->path) == choices.end()) choices.push_back(named->path);
    }
    if (mapping_->row_elements > 0 || plan_->documents == Documents::row) return;
    if (plan_->row_choices.size() > 1) {
      findings_->add_problem(
          "GENERATE_ROW_ELEMENT", {},
          {"`rowElement` must say which element stands for one row: ", list_choices(plan_->row_choices)});
      return;
    }
    plan_->row_paths = plan_->row_choices;
    for (Node* node : candidates) {
      node->row_rank = 0;
      traits_[node->id].is_per_row = true;
    }
  }

  void assign_scopes(Node& node, Scope* scope) {
    const bool is_root = node.id == 1;
    // An element with `when` sees only some of its parent's rows, so it too has an instance of its own.
    if (scope == nullptr || (!scope->is_per_row && (is_root || traits_[node.id].repeats || node.when != kNone))) {
      Scope* parent = scope;
      scope = plan_->scopes.emplace_back(std::make_unique<Scope>()).get();
      scope->node = &node;
      scope->parent = parent;
      scope->queue = scope;
      scope->id = plan_->scopes.size() - 1;
      scope->is_per_row = is_root ? plan_->documents == Documents::row : traits_[node.id].is_per_row;
      if (parent != nullptr) scope->place = parent->children++;
    }
    node.scope = scope;
    scope->nodes.push_back(&node);
    for (Node* child : node.children) assign_scopes(*child, scope);
  }

  void place_slot(Slot& slot) {
    Node& node = *slot.node;
    Scope* keeper = node.scope;
    switch (slot.kind()) {
      case Link::Kind::column: {
        const Link& text = node.step->link;
        const bool text_decides = text.kind != Link::Kind::none &&
                                  !(text.kind == Link::Kind::constant && text.text.empty()) &&
                                  text.kind != Link::Kind::nil && !node.is_mixed;
        slot.decides = slot.role != Slot::Role::document_id && (slot.role != Slot::Role::attribute || !text_decides);
        node.scope->values.push_back(&slot);
        return;
      }
      case Link::Kind::index:
        slot.indexed = &nearest_repeating(slot);
        return;
      case Link::Kind::count:
        keeper = find_counted(slot).scope;
        break;
      case Link::Kind::sum:
        node.has_sums = true;
        break;
      default:
        return;
    }
    slot.keeper = keeper;
    slot.total = keeper->totals.size();
    keeper->totals.push_back(&slot);
    if (keeper->is_per_row) keeper->values.push_back(&slot);
  }

  [[nodiscard]] const Node& nearest_repeating(const Slot& slot) const {
    // An element's text numbers the element itself only when nothing around it repeats.
    const Node* itself = nullptr;
    for (const Node* at = slot.node; at != &plan_->root(); at = at->parent) {
      if (at->max_occurs == 1) continue;
      if (slot.role != Slot::Role::text || at->step != slot.step) return *at;
      itself = at;
    }
    return itself != nullptr ? *itself : plan_->root();
  }

  /// Returns the common ancestor.
  const Node& find_counted(Slot& slot) {
    for (const Node* ancestor = slot.node; ancestor != nullptr; ancestor = ancestor->parent) {
      for (const Node* node : plan_->at_and_below(*ancestor).subspan(1)) {
        const Step* step = options_of(*node);
        if (step != nullptr && step->plain_path == slot.link().text) slot.counted.push_back(node);
      }
      if (!slot.counted.empty()) return *ancestor;
    }
    findings_->add_problem(
        "GENERATE_BAD_LINK", slot.step->path,
        {slot.step->label(), " counts ", slot.link().text, ", which is not an element with a link at or under it"});
    return *slot.node;
  }

  void settle_keys(Scope& scope) {
    if (scope.node == &plan_->root()) scope.keys.push_back({.slot = plan_->document_id});
    const Traits& traits = traits_[scope.node->id];
    if (scope.node->id <= 1 || !traits.repeats || scope.is_per_row) return;
    if (traits.keys == nullptr) {
      add_own_keys(*scope.node, scope);
      return;
    }
    for (const std::size_t column : traits.keys->keys) {
      const auto reads_column = [&](const Slot* slot) { return slot->link().column == column; };
      const auto found = std::ranges::find_if(scope.values, reads_column);
      scope.keys.push_back({.slot = found != scope.values.end() ? *found : nullptr, .column = column});
    }
  }

  void add_own_keys(const Node& node, Scope& scope) {
    for (const Slot* slot : node.slots) {
      if (slot->kind() == Link::Kind::column) scope.keys.push_back({.slot = slot});
    }
    for (const Node* child : node.children) {
      if (!traits_[child->id].repeats) add_own_keys(*child, scope);
    }
  }

  /// Called for children before their parent.
  void summarize(Node& node) {
    node.has_cells = std::ranges::any_of(node.slots, &Slot::decides);
    node.leads_to_rows = node.needs_rows = node.row_rank != kNone;
    for (const Node* child : node.children) {
      node.has_cells |= child->has_cells;
      node.has_sums |= child->has_sums;
      node.leads_to_rows |= child->leads_to_rows;
      node.needs_rows |= child->needs_rows && child->is_required;
    }
    for (Part& part : node.content) {
      summarize(part);
      // Whichever branch is taken, it is a row's.
      node.needs_rows |= part.min_occurs > 0 && std::ranges::all_of(part.all_nodes, &Node::needs_rows);
    }
  }

  void summarize(Part& part) {
    for (Part& branch : part.branches) summarize(branch);
    part.has_scopes = std::ranges::any_of(part.all_nodes, &Node::starts_scope);
    if (!part.nodes.empty() && !part.has_scopes && part.nodes.size() < part.min_occurs) {
      const Step& last = part.nodes.back()->first_step();
      const std::size_t cut = last.path.rfind(last.name);
      findings_->open.push_back({join_path({}, concat({last.path.substr(0, cut), last.name}), last.position + 1)});
    }
    if (part.max_occurs != xsd::kUnbounded) return;
    const Scope* queue = nullptr;
    for (const Part& branch : part.branches) {
      if (branch.nodes.size() != 1 || branch.min_occurs > 1) continue;
      const Node& node = *branch.nodes.front();
      if (!node.starts_scope() || !node.scope->is_per_row) continue;
      if (queue == nullptr) queue = node.scope;
      node.scope->queue = queue;
    }
  }

  Plan* plan_;
  const Mapping* mapping_;
  Findings* findings_;
  std::vector<Traits> traits_;
};

}  // namespace

void plan_scopes(Plan& plan, const Mapping& mapping, Findings& findings) {
  ScopePlanner(plan, mapping, findings).run();
}

}  // namespace rowtree::generate
