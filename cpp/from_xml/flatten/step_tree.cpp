// Speed: warm
#include "from_xml/flatten/step_tree.h"

#include <optional>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::flatten {

Id StepTree::add_node(const NameTable::Key& key) {
  const Id id = names_.intern(key);
  if (id == nodes_.size()) nodes_.emplace_back();
  return id;
}

Id StepTree::add_root() { return add_node({kNone, size(), {}}); }

Id StepTree::add_step(Id parent, const path::Step& step) {
  Form form = step.is_wildcard() ? kAny : kBare;
  Buffer name(step.is_wildcard() ? std::string_view() : step.local);
  xml::NamespaceId namespace_id = xml::kNoNamespace;
  if (const std::optional<std::string_view> uri = prefixes_->uri_of(step.prefix)) {
    form = step.is_wildcard() ? kAnyBound : kBound;
    namespace_id = namespaces_->keep(*uri);
  } else if (!step.prefix.empty()) {
    form = step.is_wildcard() ? kAnyWritten : kWritten;
    name = Buffer(step.is_wildcard() ? step.prefix : step.qualified());
  }
  nodes_[parent].child_forms[step.is_attribute ? 1 : 0] |= form;
  const Id id = add_node({parent, variant(form, step.is_attribute, namespace_id), name.view()});
  nodes_[id].is_bare = form == kBare;
  is_all_bare_ &= form == kBare;
  return id;
}

std::vector<Id> StepTree::add_path(Id root, const path::ColumnPath& path, bool keeps_positions) {
  std::vector<Id> ids;
  for (const path::Step& step : path.steps) {
    Id id = add_step(ids.empty() ? root : ids.back(), step);
    if (keeps_positions && step.index > 0) {
      const bool is_bare = nodes_[id].is_bare;
      id = add_node({id, variant(kPosition, false, step.index), {}});
      nodes_[id].is_bare = is_bare;
    }
    ids.push_back(id);
  }
  return ids;
}

void StepTree::want_text(Id root, const std::vector<Id>& steps) {
  Id last = root;
  for (const Id step : steps) {
    nodes_[last].wants_text_below = true;
    last = step;
  }
  nodes_[last].wants_text = true;
}

StepTree::Matches StepTree::matches(Id parent, const xml::Name& name, bool is_attribute,
                                    xml::NamespaceId own_namespace) {
  Matches found;
  const std::uint8_t forms = nodes_[parent].child_forms[is_attribute ? 1 : 0];
  if ((forms & kBound) != 0) {
    found.add(names_.find_next(parent, variant(kBound, is_attribute, name.namespace_id), name.local()));
  }
  if ((forms & kWritten) != 0) found.add(names_.find_next(parent, variant(kWritten, is_attribute), name.qualified));
  // An attribute that a prefixed step names is not also taken for its namesake without a namespace.
  const bool is_named = is_attribute && found.count > 0;
  if ((forms & kBare) != 0 && !is_named) found.add(bare_match(parent, name, is_attribute, own_namespace));
  if ((forms & kAny) != 0) found.add(names_.find({parent, variant(kAny, is_attribute), {}}));
  if ((forms & kAnyBound) != 0) {
    found.add(names_.find({parent, variant(kAnyBound, is_attribute, name.namespace_id), {}}));
  }
  if ((forms & kAnyWritten) != 0) found.add(names_.find({parent, variant(kAnyWritten, is_attribute), name.prefix()}));
  return found;
}

}  // namespace rowtree::flatten
