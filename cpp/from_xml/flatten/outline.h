// The first pass: a tree of the distinct paths of some documents, in order of first appearance.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/hints.h"
#include "formats/xml/stencil_reader.h"
#include "from_xml/flatten/layout.h"
#include "select/document.h"

namespace rowtree::flatten {

class Outline {
 public:
  /// The path above the root element.
  static constexpr Id kDocument = 0;

  /// An element or an attribute. A parent's number is lower than its children's.
  struct Path {
    std::uint64_t count = 0;
    /// How many have a value that is not blank.
    std::uint64_t value_count = 0;
    /// Of the first.
    std::uint64_t line = 0;
    /// The number of the start tag that last held one of these, and how many it held.
    std::uint64_t last_holder = 0;
    std::uint64_t count_in_holder = 0;
    std::uint64_t most_per_parent = 0;
    /// The runs of text between child elements, past the first run of each element.
    std::uint64_t further_runs = 0;
    /// The `bit_of` each sibling that has come before one of these.
    std::uint64_t earlier_siblings = 0;
    /// As first written.
    Buffer qualified;
    /// The start of the first value that is not blank. Only when sampling.
    std::string sample;
    /// With conditions to tell apart: those of the first start tag, which meets the same ones as all others here.
    std::vector<xml::Attribute> attributes;
    Buffer attribute_text;
    std::uint32_t local_start = 0;
    xml::NamespaceId namespace_id = xml::kNoNamespace;
    Id parent = kNone;
    /// Attributes and elements alike, the latest to appear first.
    Id first_child = kNone;
    Id next_sibling = kNone;
    std::uint32_t depth = 0;
    /// How many attributes its first start tag had. Their paths follow this one.
    std::uint32_t first_attribute_count = 0;
    bool is_attribute = false;
    /// Indentation is not text.
    bool has_text = false;
    /// Some element has both text and elements.
    bool is_mixed = false;
    bool has_several_prefixes = false;
    /// It is an item of a JSON array, and so repeats even if it has no sibling.
    bool is_json_item = false;
    json::Kinds kinds = 0;

    [[nodiscard]] bool repeats() const { return most_per_parent > 1 || is_json_item; }
    [[nodiscard]] bool is_json() const { return kinds != 0; }
    [[nodiscard]] xml::Name name() const {
      return {.qualified = qualified.view(), .local_start = local_start, .namespace_id = namespace_id};
    }
  };

  /// Paths share these bits, so a bit that is set proves nothing, while one that is clear does.
  static constexpr std::uint64_t bit_of(Id id) { return std::uint64_t{1} << id % 64; }

  /// Learns more from the same pass.
  class Watcher {
   public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    virtual ~Watcher() = default;

    virtual void start(Id element) = 0;
    /// After `start`, unless a stencil has read the element. That has the markup of an earlier one.
    virtual void tag(Id /*element*/, xml::Reader& /*reader*/) {}
    virtual void attribute(Id attribute, PaddedView value) = 0;
    virtual void text(PaddedView text, bool is_blank) = 0;
    virtual void end(Id element) = 0;
    /// Until it does, the blanks between elements may be left out.
    [[nodiscard]] virtual bool needs_indentation() const { return false; }
    /// `read` is to return, after the element that has just ended.
    [[nodiscard]] virtual bool is_full() const { return false; }
  };

  /// A sampling outline keeps a sample of each value, and stops at a limit that another would refuse to pass.
  Outline(select::Document& document, const Limits& limits, bool is_sampling);

  /// Elements that meet different conditions of this path become different paths of the outline.
  void tell_apart(const select::ElementPath& path);
  void set_watcher(Watcher& watcher) { watcher_ = &watcher; }

  /// For a document from its start.
  void begin_document();
  /// Reads on. False when it needs more input, or the watcher is full.
  bool read();

  [[nodiscard]] const Path& operator[](Id id) const { return paths_[id]; }
  [[nodiscard]] Id size() const { return names_.size(); }
  [[nodiscard]] bool has_element(Id parent, xml::NamespaceId namespace_id, PaddedView local) const {
    return names_.find({parent, std::uint64_t{namespace_id} << 1, local}) != kNone;
  }
  /// The child of `parent` with the name of `model`, or `kNone`.
  [[nodiscard]] Id namesake(Id parent, Id model) const {
    const Path& path = paths_[model];
    return names_.find(
        {parent, std::uint64_t{path.namespace_id} << 1 | (path.is_attribute ? 1 : 0), path.name().local()});
  }
  /// Its elements hold text with elements in it, rather than elements with some stray text between them.
  [[nodiscard]] bool is_prose(Id id) const;
  /// Some document has been read to its end.
  [[nodiscard]] bool has_documents() const { return open_.front().tag_number != 0; }
  /// Fails if there is no path at all.
  void check_root() const;
  /// Knows the namespace of every path.
  [[nodiscard]] select::Document& document() const { return *document_; }
  [[nodiscard]] std::string_view uri_of(Id id) const { return document_->namespaces().uri(paths_[id].namespace_id); }
  /// The paths that the names of `steps` lead to from any of `starts`.
  [[nodiscard]] std::vector<Id> follow(std::vector<Id> starts, std::span<const select::Step> steps,
                                       const select::Prefixes& prefixes, xml::NamespaceId own_namespace) const;
  /// An element's step in a path from the root, and that whole path.
  [[nodiscard]] std::string step_to(Id element) const;
  [[nodiscard]] std::string path_to(Id element) const;

 private:
  struct Open {
    std::uint64_t tag_number = 0;
    /// The `bit_of` each of its children so far.
    std::uint64_t children = 0;
    /// How many tags the document had before its latest run of text.
    std::uint64_t latest_run = 0;
    Id path = kDocument;
    bool has_text = false;
    bool has_blank_text = false;
    /// That makes blank text indentation, as a child element does.
    bool has_line_break = false;
    /// This element is the one that gives the path's sample.
    bool gives_sample = false;
  };

  /// A node of a stencil.
  struct Repeated {
    Id path = kNone;
    std::uint32_t value = 0;
  };

  ROWTREE_INLINE static void count_in_parent(Path& path, const Open& parent);
  ROWTREE_INLINE Id count_child(const Open& parent, const xml::Name& name, bool is_attribute,
                                std::uint32_t conditions = 0);
  ROWTREE_COLD Id add_path(const NameTable::Key& key, const xml::Name& name, bool is_attribute);
  ROWTREE_INLINE void start();
  ROWTREE_INLINE void text();
  ROWTREE_INLINE void end();
  xml::Event read_events();
  void add_json_root();
  bool read_by_stencils();
  void repeat_element();
  void show_to_watcher(std::span<const Repeated> model);
  ROWTREE_COLD void learn();
  ROWTREE_COLD void keep_attributes(Path& path);
  ROWTREE_COLD void take_sample(Path& path, PaddedView text);
  ROWTREE_COLD void pass_limit();

  const Limits* limits_;
  select::Document* document_;
  select::Matcher conditions_;
  Watcher* watcher_ = nullptr;
  NameTable names_;
  std::vector<Path> paths_;
  std::vector<Open> open_;
  xml::StencilReader stencils_;
  /// By stencil.
  std::vector<std::vector<Repeated>> models_;
  /// The paths of the latest elements and attributes, in a ring.
  std::array<Id, xml::StencilReader::kMostNodes> trail_{};
  std::size_t trail_size_ = 0;
  /// Of a repeating element that has just ended. The stencils then have the next turn.
  Id repeating_ = kNone;
  std::uint64_t tag_count_ = 0;
  std::size_t name_bytes_ = 0;
  bool is_sampling_;
  bool is_over_limit_ = false;
};

}  // namespace rowtree::flatten
