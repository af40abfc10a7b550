// The first pass over a document that becomes one JSON value. It finds the form of each path's elements, so that the
// second can write them as they come, and so that a path has the same form wherever it occurs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "base/hints.h"
#include "base/name_table.h"
#include "select/document.h"

namespace rowtree::document {

using select::Id;

/// A processing instruction, as the child that stands for it in JSON.
struct Instruction {
  explicit Instruction(PaddedView text);

  /// "?" and its target or, if it marks an array without items, that array's key.
  Buffer name;
  PaddedView data;
  bool is_empty_list = false;
};

class Shape {
 public:
  /// The path above the root element.
  static constexpr Id kDocument = 0;

  /// How an element holds its children.
  enum class Form : std::uint8_t {
    /// Under their names.
    keyed,
    /// In the array "#children", since the children of one name are not all side by side.
    ordered,
    /// In the array "#content", between pieces of text.
    mixed,
  };

  struct Path {
    Form form = Form::keyed;
    bool repeats = false;
    /// The element that last held one.
    std::uint64_t last_holder = 0;
    Id parent = kDocument;
    /// White space stands beside child elements.
    bool has_blanks = false;
    /// It has `xml:space="preserve"` or mixed content, or lies in an element that has.
    bool preserves_space = false;
  };

  explicit Shape(Budget& budget);

  void begin_file() { open_.resize(1); }
  /// False when it needs more input.
  bool read(select::Document& document);
  /// After the last file.
  void settle();

  [[nodiscard]] std::uint64_t root_count() const { return root_count_; }
  [[nodiscard]] const Path& operator[](Id id) const { return paths_[id]; }
  /// Names are compared as written, as their keys will be.
  ROWTREE_INLINE Id child(Id parent, PaddedView name, xml::Reader& reader) {
    const Id id = names_.find_next(parent, 0, name);
    return id != select::kNone ? id : add_path(parent, name, reader);
  }

 private:
  struct Open {
    Id path = kDocument;
    Id last_child = select::kNone;
    std::uint64_t number = 0;
    bool has_text = false;
    /// Of the text since the latest tag.
    bool is_in_blank = false;
    bool has_line_break = false;
    bool starts_with_blank = false;
    bool has_spaces = false;
  };

  Id add_path(Id parent, PaddedView name, xml::Reader& reader);
  ROWTREE_INLINE Id add_child(PaddedView name, xml::Reader& reader);
  void add_instruction(xml::Reader& reader);
  void start(xml::Reader& reader);
  void text(const xml::Reader& reader);
  void end();
  void end_blank(Open& element);

  Lease lease_;
  NameTable names_;
  std::vector<Path> paths_;
  std::vector<Open> open_;
  std::uint64_t element_count_ = 0;
  std::uint64_t root_count_ = 0;
};

}  // namespace rowtree::document
