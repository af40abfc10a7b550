// Speed: hot
#include "select/record.h"

#include <algorithm>

#include "base/hints.h"
#include "base/simd.h"

namespace rowtree::select {

Record::Record(const Prefixes& prefixes, xml::Namespaces& namespaces, Form mixed, const Limits& limits)
    : steps_(prefixes, namespaces), mixed_(mixed), most_bytes_(limits.max_record_bytes) {
  add_list();
}

ROWTREE_COLD Id Record::add_list() {
  instances_.emplace_back();
  return steps_.add_root();
}

ROWTREE_COLD Route Record::add_route(std::span<const Step> path, Text text, Id from) {
  const std::vector<Id> steps = steps_.add_path(from, path);
  Route route{.legs = {{.step = from, .list = from}}, .is_attribute = !path.empty() && path.back().is_attribute};
  if (!route.is_attribute) steps_.want_text(from, steps, text);
  while (instances_.size() < steps_.size()) instances_.emplace_back();
  for (std::size_t at = 0; at < steps.size(); ++at) {
    route.legs.push_back({.step = steps[at], .list = steps[at], .position = path[at].index});
    route.has_position |= path[at].index > 0;
  }
  route.last_list = route.legs.back().list;
  return route;
}

void Record::begin_above(const xml::Reader& reader, xml::NamespaceId own_namespace) {
  clear(own_namespace);
  add_instance(kRoot, 0, 0, 0);
  open_.push_back({.step = kRoot, .depth = depth_});
  start_element(reader);
}

ROWTREE_APART void Record::clear(xml::NamespaceId own_namespace) {
  for (const Id step : matched_steps_) {
    std::vector<Instance>& instances = instances_[step];
    // Else each of many columns could keep the room that its one long record needed.
    constexpr std::size_t kMostKept = 64;
    if (instances.size() > kMostKept) instances = std::vector<Instance>();
    instances.clear();
  }
  matched_steps_.clear();
  open_.clear();
  text_.clear();
  attribute_text_.clear();
  markup_.clear();
  unsettled_.clear();
  filled_end_ = wanting_text_ = instance_count_ = element_count_ = 0;
  depth_ = 1;
  stencil_values_ = nullptr;
  model_ = nullptr;
  has_text_of_children_ = false;
  namespace_id_ = own_namespace;
}

ROWTREE_APART void Record::end_with_children(const Open& open) {
  has_text_of_children_ = true;
  StepTree::Traits& traits = steps_[open.step];
  Instance& instance = instances_[open.step].back();
  const Markup::Range range{instance.start, static_cast<std::uint32_t>(text_.size()), open.first_tag,
                            markup_.tag_count()};
  const bool gives_text = traits.gives_text(true, open.has_own_text, filled_end_ > instance.start);
  const Form form = traits.settle(mixed_, markup_, text_.view(), range);
  if (form == Form::xml || (gives_text && form == Form::own_text)) {
    unsettled_.push_back({open.step, instances_[open.step].size() - 1, form, range});
  } else if (gives_text) {
    instance.end = range.text_end;
  }
}

ROWTREE_APART void Record::write_unsettled() {
  Buffer written;
  for (const Unsettled& value : unsettled_) {
    if (written.size() > most_bytes_) break;
    Instance& instance = instances_[value.step][value.index];
    instance.start = static_cast<std::uint32_t>(text_.size() + written.size());
    markup_.write(value.form, text_.view(), value.range, written);
    instance.end = static_cast<std::uint32_t>(text_.size() + written.size());
  }
  text_.append(written.view());
  unsettled_.clear();
}

void Record::skip_child() {
  open_.front().has_children = true;
  if (!open_.front().wants_text) return;
  markup_.skip_child(text_, 0);
  filled_end_ = std::min(filled_end_, text_.size());
}

ROWTREE_APART void Record::start_in_each_parent(const xml::Reader& reader) {
  for (std::size_t at = open_.size(); at > 0 && open_[at - 1].depth + 1 == depth_; --at) {
    open_[at - 1].has_children = true;
    const std::uint32_t parent = open_[at - 1].number;
    for (const Id step : steps_.matches(open_[at - 1].step, reader.name(), false, namespace_id_)) {
      open_element(reader, step, parent);
    }
  }
}

ROWTREE_APART void Record::add_attributes(const xml::Reader& reader, Id element_step) {
  std::uint32_t place = 0;
  for (const xml::Attribute& attribute : reader.attributes()) {
    ++place;
    const std::size_t start = attribute_text_.size();
    const std::size_t end = start + attribute.value.size();
    if (steps_.is_all_bare()) {
      const Id step = steps_.bare_match(element_step, attribute.name, true, namespace_id_);
      if (step == kNone) continue;
      add_instance(step, element_count_, start, end, place);
    } else {
      const StepTree::Matches matches = steps_.matches(element_step, attribute.name, true, namespace_id_);
      if (matches.count == 0) continue;
      for (const Id step : matches) add_instance(step, element_count_, start, end, place);
    }
    attribute_text_.commit(copy_short(attribute_text_.reserve(attribute.value.size()), attribute.value));
  }
}

ROWTREE_COLD std::vector<Record::Repeated> Record::as_model(const xml::Stencil& stencil) const {
  std::vector<std::size_t> node_by_element;
  for (std::size_t node = 0; node < stencil.nodes.size(); ++node) {
    if (!stencil.nodes[node].is_attribute) node_by_element.push_back(node);
  }
  std::vector<Repeated> model;
  for (const Id step : matched_steps_) {
    for (std::uint32_t index = 0; const Instance& instance : instances_[step]) {
      const std::uint32_t value = stencil.nodes[node_by_element[instance.number] + instance.attribute].value;
      model.push_back({step, index++, value, instance.number, instance.parent});
    }
  }
  return model;
}

ROWTREE_APART void Record::add_instances(std::span<const Repeated> model) {
  clear(namespace_id_);
  model_ = model.data();
  for (const Repeated& each : model) add_to_list(each.step) = {.number = each.number, .parent = each.parent};
}

void Record::repeat(std::span<const Repeated> model, const xml::StencilReader& stencils) {
  // The last record's instances serve again if it had the same model, and no list was filled.
  if (model_ != model.data() || instance_count_ != model.size()) add_instances(model);
  stencil_values_ = &stencils.values();
  const std::uint32_t* const bounds = stencils.bounds();
  for (const Repeated& each : model) {
    Instance& instance = instances_[each.step][each.index];
    instance.start = bounds[each.value];
    instance.end = bounds[each.value + 1];
  }
}

bool Record::holds(char byte) const {
  const auto is_in = [wanted = simd::splat(static_cast<std::uint8_t>(byte))](const Buffer& buffer) {
    const char* const end = buffer.data() + buffer.size();
    return simd::find(buffer.data(), end, [&](simd::Bytes bytes) { return bytes == wanted; }) != end;
  };
  return stencil_values_ != nullptr ? is_in(*stencil_values_) : is_in(text_) || is_in(attribute_text_);
}

}  // namespace rowtree::select
