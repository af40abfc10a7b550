// Speed: warm
#include "select/step_tree.h"

#include <optional>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::select {

Form StepTree::Traits::settle(Form mixed, const Markup& markup, PaddedView text, const Markup::Range& range) {
  if (is_xml || is_stray) return is_xml ? Form::xml : Form::own_text;
  if (!is_shown) return Form::text;
  if (is_mixed) return markup.settle(mixed, text, range);
  has_dropped_tags = has_dropped_tags || markup.settle(mixed, text, range) == Form::xml;
  return Form::text;
}

Id StepTree::add(const NameTable::Key& key) {
  const Id id = names_.intern(key);
  if (id == traits_.size()) traits_.emplace_back();
  return id;
}

Id StepTree::add_step(Id parent, const Step& step) {
  Naming form = step.is_wildcard() ? kAny : kBare;
  Buffer name(step.is_wildcard() ? std::string_view() : step.local);
  xml::NamespaceId namespace_id = xml::kNoNamespace;
  if (step.prefix == "*") {
    form = kAnyPrefix;
  } else if (const std::optional<std::string_view> uri = prefixes_->uri_of(step.prefix)) {
    form = step.is_wildcard() ? kAnyBound : kBound;
    namespace_id = namespaces_->keep(*uri);
  } else if (!step.prefix.empty()) {
    form = step.is_wildcard() ? kAnyWritten : kWritten;
    name = Buffer(step.is_wildcard() ? step.prefix : step.qualified());
  }
  traits_[parent].child_forms[step.is_attribute ? 1 : 0] |= form;
  traits_[parent].child_sizes |= step.is_wildcard() ? ~0U : 1U << step.local.size() % 32;
  const Id id = add({parent, variant(form, step.is_attribute, namespace_id), name.view()});
  traits_[id].is_bare = form == kBare;
  is_all_bare_ &= form == kBare;
  return id;
}

std::vector<Id> StepTree::add_path(Id root, std::span<const Step> steps) {
  std::vector<Id> ids;
  for (const Step& step : steps) ids.push_back(add_step(ids.empty() ? root : ids.back(), step));
  return ids;
}

Id StepTree::add_narrowed(Id step, std::uint32_t number) { return add({step, variant(kNarrowed, false, number), {}}); }

void StepTree::want_text(Id root, const std::vector<Id>& steps, Text text) {
  if (text == Text::none) return;
  Id last = root;
  for (const Id step : steps) {
    traits_[last].wants_text_below |= text != Text::tested;
    last = step;
  }
  traits_[last].wants_text = true;
  traits_[last].wants_text_below |= text == Text::own || text == Text::stray;
  traits_[last].is_mixed |= text == Text::mixed || text == Text::tested;
  traits_[last].is_stray |= text == Text::stray;
  traits_[last].is_xml |= text == Text::xml;
  traits_[last].is_shown |= text != Text::tested;
}

StepTree::Matches StepTree::matches(Id parent, const xml::Name& name, bool is_attribute,
                                    xml::NamespaceId own_namespace) {
  Matches found;
  const std::uint8_t forms = traits_[parent].child_forms[is_attribute ? 1 : 0];
  if ((forms & kBound) != 0) {
    found.add(names_.find_next(parent, variant(kBound, is_attribute, name.namespace_id), name.local()));
  }
  if ((forms & kWritten) != 0) found.add(names_.find_next(parent, variant(kWritten, is_attribute), name.qualified));
  // An attribute that a prefixed step names is not also taken for its namesake without a namespace.
  const bool is_named = is_attribute && found.count > 0;
  if ((forms & kBare) != 0 && !is_named) found.add(bare_match(parent, name, is_attribute, own_namespace));
  if ((forms & kAnyPrefix) != 0) found.add(names_.find_next(parent, variant(kAnyPrefix, is_attribute), name.local()));
  if ((forms & kAny) != 0) found.add(names_.find({parent, variant(kAny, is_attribute), {}}));
  if ((forms & kAnyBound) != 0) {
    found.add(names_.find({parent, variant(kAnyBound, is_attribute, name.namespace_id), {}}));
  }
  if ((forms & kAnyWritten) != 0) found.add(names_.find({parent, variant(kAnyWritten, is_attribute), name.prefix()}));
  return found;
}

}  // namespace rowtree::select
