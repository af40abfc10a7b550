// One record in memory: for each step of the column paths, the elements or attributes that matched it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/limits.h"
#include "formats/xml/reader.h"
#include "formats/xml/stencil_reader.h"
#include "select/step_tree.h"
#include "select/syntax.h"

namespace rowtree::select {

/// An element or attribute of the record.
struct Instance {
  /// Elements are numbered in document order; the record is 0. An attribute has its element's number.
  std::uint32_t number = 0;
  std::uint32_t parent = 0;
  /// Where its value lies, if a column wants it.
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  /// From 1, an attribute's place in its tag.
  std::uint32_t attribute = 0;
  json::Kind kind = json::Kind::none;
};

/// A path within the record, as its steps in the tree. The first is the record itself.
struct Route {
  struct Leg {
    /// The step by its name alone, and the list of those of its instances that meet the conditions on the way.
    Id step = kNone;
    Id list = kNone;
    /// The `2` of `tag[2]`, else 0.
    std::uint32_t position = 0;
    bool has_conditions = false;
  };

  std::vector<Leg> legs;
  Id last_list = kNone;
  bool is_attribute = false;
  bool has_position = false;
};

class Record {
 public:
  static constexpr Id kRoot = 0;

  /// `mixed` is the form of mixed content.
  Record(const Prefixes& prefixes, xml::Namespaces& namespaces, Form mixed, const Limits& limits);

  /// Makes the record keep what lies on a path from itself, or from one of its steps. Conditions are not applied.
  Route add_route(std::span<const Step> path, Text text, Id from = kRoot);
  /// A list beside those of the steps, which the caller fills once the record is complete.
  Id add_list();
  ROWTREE_INLINE Instance& add_to_list(Id list) {
    std::vector<Instance>& instances = instances_[list];
    if (instances.empty()) matched_steps_.push_back(list);
    ++instance_count_;
    return instances.emplace_back();
  }

  /// Forgets the last record, at the start tag of the next.
  void begin(const xml::Reader& reader) { begin(reader, reader.name().namespace_id); }
  void begin(const xml::Reader& reader, xml::NamespaceId own_namespace) {
    clear(own_namespace);
    open_element(reader, kRoot, 0);
  }
  /// The same for a record that stands for the parent of the element that starts, and has no other child.
  void begin_above(const xml::Reader& reader, xml::NamespaceId own_namespace);
  ROWTREE_INLINE void start_element(const xml::Reader& reader) {
    ++element_count_;
    if (wanting_text_ != 0) [[unlikely]]
      markup_.open(reader, text_.size());
    Open& parent = open_.back();
    if (parent.depth != depth_++) return;
    if (!steps_.is_all_bare()) return start_in_each_parent(reader);
    parent.has_children = true;
    const Id step = steps_.bare_match(parent.step, reader.name(), false, namespace_id_);
    if (step != kNone) open_element(reader, step, parent.number);
  }
  /// False if no column wants it.
  ROWTREE_INLINE bool add_text(const xml::Reader& reader) {
    if (wanting_text_ == 0) return false;
    // Copied whole, the view is one load from two fresh stores, which stalls the processor.
    const PaddedView text(reader.text().data(), reader.text().size());
    text_.commit(copy_short(text_.reserve(text.size()), text));
    if (reader.is_blank()) return true;
    filled_end_ = text_.size();
    for (auto open = open_.rbegin(); open != open_.rend() && open->depth == depth_; ++open) open->has_own_text = true;
    return true;
  }
  /// True at the record's own end.
  ROWTREE_INLINE bool end_element() {
    for (; !open_.empty() && open_.back().depth == depth_; open_.pop_back()) {
      const Open& open = open_.back();
      if (!open.wants_text) continue;
      --wanting_text_;
      if (open.has_children) [[unlikely]] {
        end_with_children(open);
      } else {
        instances_[open.step].back().end = static_cast<std::uint32_t>(text_.size());
      }
    }
    if (markup_.has_open_element()) [[unlikely]]
      markup_.close(text_.size());
    return --depth_ == 0;
  }
  /// In place of all the events of a child of the record itself.
  void skip_child();
  /// Before the values are read: writes those that are more or less than their element's text. It stops early if they
  /// pass the limit on a record, as `bytes` then shows.
  void settle() {
    if (!unsettled_.empty()) [[unlikely]]
      write_unsettled();
  }

  /// An instance in every record of one stencil, and the number of its value there.
  struct Repeated {
    Id step = kNone;
    /// Among the step's instances.
    std::uint32_t index = 0;
    std::uint32_t value = 0;
    std::uint32_t number = 0;
    std::uint32_t parent = 0;
  };
  /// Of a complete record: no column takes the text of several elements, for which a stencil has no hole.
  [[nodiscard]] bool can_be_model() const { return !has_text_of_children_; }
  /// Of such a record, before any list is filled.
  [[nodiscard]] std::vector<Repeated> as_model(const xml::Stencil& stencil) const;
  /// In place of all its events: the record that `stencils` has read, and holds the values of.
  void repeat(std::span<const Repeated> model, const xml::StencilReader& stencils);
  /// Nothing is kept of the element that has just started.
  [[nodiscard]] bool ignores_element() const { return wanting_text_ == 0 && open_.back().depth != depth_; }

  /// At most the size of the source that it was kept from.
  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t kShortestElement = 4;
    return text_.size() + attribute_text_.size() + markup_.bytes() + instance_count_ * kShortestElement;
  }
  /// Some step has more than one instance.
  [[nodiscard]] bool has_repeats() const { return instance_count_ > matched_steps_.size(); }
  [[nodiscard]] const StepTree::Traits& traits(Id step) const { return steps_[step]; }
  /// Whether any value holds the byte.
  [[nodiscard]] bool holds(char byte) const;
  /// In document order, and so sorted by number and by parent.
  [[nodiscard]] std::span<const Instance> instances(Id list) const { return instances_[list]; }
  [[nodiscard]] PaddedView value(const Route& route, const Instance& instance) const {
    const Buffer& own = route.is_attribute ? attribute_text_ : text_;
    return (stencil_values_ != nullptr ? *stencil_values_ : own)
        .view()
        .slice(instance.start, instance.end - instance.start);
  }

 private:
  /// An open element, once for each step that it matched.
  struct Open {
    Id step = kNone;
    std::uint32_t number = 0;
    std::uint32_t depth = 0;
    std::uint32_t first_tag = 0;
    bool wants_text = false;
    /// Or its text is wanted as XML, which takes the same way.
    bool has_children = false;
    bool has_own_text = false;
  };
  struct Unsettled {
    Id step = kNone;
    std::size_t index = 0;
    Form form = Form::text;
    Markup::Range range;
  };

  /// Of the latest element, or of one of its attributes.
  ROWTREE_INLINE Instance& add_instance(Id step, std::uint32_t parent, std::size_t start, std::size_t end,
                                        std::uint32_t attribute = 0) {
    return add_to_list(step) = {element_count_, parent, static_cast<std::uint32_t>(start),
                                static_cast<std::uint32_t>(end), attribute};
  }
  ROWTREE_INLINE void open_element(const xml::Reader& reader, Id step, std::uint32_t parent) {
    const StepTree::Traits& traits = steps_[step];
    add_instance(step, parent, text_.size(), text_.size()).kind = reader.json_node().kind;
    open_.emplace_back() = {.step = step,
                            .number = element_count_,
                            .depth = depth_,
                            .first_tag = markup_.tag_count(),
                            .wants_text = traits.wants_text,
                            .has_children = traits.is_xml};
    wanting_text_ += traits.wants_text ? 1 : 0;
    if (traits.child_forms[1] != 0) add_attributes(reader, step);
  }
  void clear(xml::NamespaceId own_namespace);
  void end_with_children(const Open& open);
  void write_unsettled();
  void add_instances(std::span<const Repeated> model);
  void start_in_each_parent(const xml::Reader& reader);
  void add_attributes(const xml::Reader& reader, Id element_step);

  StepTree steps_;
  std::vector<std::vector<Instance>> instances_;
  std::vector<Id> matched_steps_;
  std::vector<Open> open_;
  /// Nested elements share their text, which is why attributes keep theirs apart.
  Buffer text_;
  Buffer attribute_text_;
  Markup markup_;
  std::vector<Unsettled> unsettled_;
  Form mixed_;
  std::size_t most_bytes_;
  /// In place of both, for a record that was read by a stencil.
  const Buffer* stencil_values_ = nullptr;
  const Repeated* model_ = nullptr;
  /// The end of the last piece of `text_` that is not blank.
  std::size_t filled_end_ = 0;
  std::size_t instance_count_ = 0;
  /// How many of `open_` want their text.
  std::size_t wanting_text_ = 0;
  std::uint32_t element_count_ = 0;
  /// 1 directly inside the record.
  std::uint32_t depth_ = 0;
  xml::NamespaceId namespace_id_ = xml::kNoNamespace;
  bool has_text_of_children_ = false;
};

}  // namespace rowtree::select
