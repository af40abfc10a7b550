// Paths merged into one tree, so that a name in the document finds its steps by one look-up, however many paths there
// are. This is the one place that says which names a step takes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hints.h"
#include "base/name_table.h"
#include "formats/xml/attribute.h"
#include "select/markup.h"
#include "select/prefixes.h"
#include "select/syntax.h"

namespace rowtree::select {

using Id = NameTable::Id;
inline constexpr Id kNone = NameTable::kNone;
/// In place of the record's namespace: a bare step takes a name in any.
inline constexpr xml::NamespaceId kAnyNamespace = kNone;

/// Whether a bare step takes a name in the namespace `id`, as seen from a record in `own`.
constexpr bool is_own(xml::NamespaceId id, xml::NamespaceId own) {
  return id == xml::kNoNamespace || id == own || own == kAnyNamespace;
}

/// What is wanted of an element that holds only other elements. Any other gives all its text.
enum class Text : std::uint8_t {
  /// No text at all, of any element.
  none,
  /// All their text, unless that has columns of its own.
  unless_taken,
  /// Nothing: their text goes elsewhere.
  own,
  /// All their text: it has mixed content elsewhere.
  mixed,
  /// Nothing, and where there is text between them, only that.
  stray,
  /// Their XML. An element without children gives its text as XML too.
  xml,
  /// All their text, for a condition.
  tested,
};

class StepTree {
 public:
  struct Traits {
    /// One bit for each `Naming` among its child elements, and among its attributes.
    std::array<std::uint8_t, 2> child_forms{};
    /// One bit for each size of local name that those may have. It spares most other names the look-up.
    std::uint32_t child_sizes = 0;
    /// Neither a prefix nor a wildcard.
    bool is_bare = false;
    /// A column ends at this element.
    bool wants_text = false;
    /// A column ends at an element below it.
    bool wants_text_below = false;
    /// It has mixed content somewhere, and so gives all its text everywhere.
    bool is_mixed = false;
    /// It has given nothing, though its children had text.
    bool has_withheld = false;
    /// It has given only its children's text, where mixed content would have kept their tags.
    bool has_dropped_tags = false;
    bool is_stray = false;
    bool is_xml = false;
    /// A column gives its value. Otherwise only conditions ask for it, which test its text.
    bool is_shown = false;

    [[nodiscard]] bool may_take(const xml::Name& name) const {
      return (child_sizes >> name.local().size() % 32 & 1) != 0;
    }
    /// At an element's end: whether its value is all the text in it, or else empty.
    ROWTREE_INLINE bool gives_text(bool has_children, bool has_own_text, bool has_any_text) {
      if (!has_children) [[likely]]
        return true;
      if (is_xml) return true;
      if (is_stray) return has_own_text;
      is_mixed |= has_own_text;
      const bool is_taken = wants_text_below && !is_mixed;
      has_withheld |= has_any_text && is_taken;
      return has_any_text && !is_taken;
    }
    /// After `gives_text`: what an element with children gives, where mixed content has the form `mixed`.
    Form settle(Form mixed, const Markup& markup, PaddedView text, const Markup::Range& range);
    [[nodiscard]] bool was_mixed_late() const { return is_mixed && (has_withheld || has_dropped_tags); }
  };

  /// The steps that one name matches. It is rarely more than one: `*`, `p:x` and `x` may all take the same element.
  struct Matches {
    std::array<Id, 7> ids;
    std::size_t count = 0;

    [[nodiscard]] const Id* begin() const { return ids.data(); }
    [[nodiscard]] const Id* end() const { return ids.data() + count; }
    void add(Id id) {
      ids[count] = id;
      count += id != kNone ? 1 : 0;
    }
  };

  /// `namespaces` is that of the reader whose names will be looked up.
  StepTree(const Prefixes& prefixes, xml::Namespaces& namespaces) : prefixes_(&prefixes), namespaces_(&namespaces) {}

  Id add_root() { return add({kNone, size(), {}}); }
  /// By its name alone.
  Id add_step(Id parent, const Step& step);
  std::vector<Id> add_path(Id root, std::span<const Step> steps);
  /// A step beside `step` that takes only some of its elements, as `x[2]` does. The caller numbers them.
  Id add_narrowed(Id step, std::uint32_t number);
  /// Notes what is wanted of the last of `steps`, or of the root if there are none.
  void want_text(Id root, const std::vector<Id>& steps, Text text);

  [[nodiscard]] Matches matches(Id parent, const xml::Name& name, bool is_attribute, xml::NamespaceId own_namespace);
  /// No step has a prefix or a wildcard, so that `bare_match` gives the only match.
  [[nodiscard]] bool is_all_bare() const { return is_all_bare_; }
  [[nodiscard]] ROWTREE_INLINE Id bare_match(Id parent, const xml::Name& name, bool is_attribute,
                                             xml::NamespaceId own_namespace) {
    if (!is_own(name.namespace_id, own_namespace)) return kNone;
    return names_.find_next(parent, variant(kBare, is_attribute), name.local());
  }
  /// `kNone` if it was never added.
  [[nodiscard]] Id narrowed(Id step, std::uint32_t number) const {
    return names_.find({step, variant(kNarrowed, false, number), {}});
  }

  [[nodiscard]] const Traits& operator[](Id id) const { return traits_[id]; }
  [[nodiscard]] Traits& operator[](Id id) { return traits_[id]; }
  [[nodiscard]] Id size() const { return names_.size(); }

 private:
  /// How a step names its elements. A prefix is bound by `namespaces`, or else compared as written.
  enum Naming : std::uint8_t {
    kNarrowed = 0,
    kBare = 1,
    kBound = 2,
    kWritten = 4,
    kAny = 8,
    kAnyBound = 16,
    kAnyWritten = 32,
    kAnyPrefix = 64
  };

  static constexpr std::uint64_t variant(Naming form, bool is_attribute, std::uint32_t number = 0) {
    return std::uint64_t{number} << 16 | (is_attribute ? 1U << 8 : 0) | form;
  }
  Id add(const NameTable::Key& key);

  const Prefixes* prefixes_;
  xml::Namespaces* namespaces_;
  NameTable names_;
  std::vector<Traits> traits_;
  bool is_all_bare_ = true;
};

}  // namespace rowtree::select
