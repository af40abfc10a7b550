// Reads repeating elements by the stencils of earlier ones, with no events: the caller does with the values what it did
// with the model's.
//
// The stencils of one place form a tree of pieces, so optional attributes and elements only make it branch. What no
// stencil fits is left for the reader, which alone raises errors. No result may depend on which of the two read an
// element, and feeding a file whole and bytewise puts that to the test.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/buffer.h"
#include "base/limits.h"
#include "formats/xml/reader.h"
#include "formats/xml/stencil.h"

namespace rowtree::xml {

class StencilReader {
 public:
  static constexpr std::size_t kMostNodes = 1024;

  enum class Found : std::uint8_t { element, nothing, need_input };

  /// `reader` has the same address for every document.
  StencilReader(Reader& reader, const Limits& limits) : reader_(&reader), limits_(&limits) {}
  /// For a new document. Numbers start again.
  void restart();

  /// After an element's `end`, and then until it finds nothing: passes over the next sibling, if that has the same name
  /// and fits. The caller numbers the places, so that in one place the same markup has the same meaning.
  Found read(std::uint32_t place);
  /// `read` has found an element that fits no stencil.
  [[nodiscard]] bool has_missed(std::uint32_t place) const {
    return place < places_.size() && places_[place].missed_at != 0;
  }
  /// After that element's `end`: adds its stencil, if it has one and there is room.
  std::optional<Stencil> learn(std::uint32_t place);

  /// Of the stencil that was read or learnt last, from 0.
  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// After `read`. Value `n` lies from `bounds()[n]` to `bounds()[n + 1]` of `values`. A text is empty or not blank.
  [[nodiscard]] const Buffer& values() const { return values_; }
  [[nodiscard]] const std::uint32_t* bounds() const { return bounds_.data(); }
  /// After `read`, and before the reader is asked for its position, which is that of the element's last tag.
  Position start_position() { return reader_->position_of(start_); }

 private:
  struct Branch {
    /// In `markup_`.
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    /// The first branch that may follow its hole or, if it has none, the stencil's number.
    std::uint32_t next = 0;
    /// The next that may stand in its place, or 0. Longer ones come first, since `<a>` begins `<a><b>` too.
    std::uint32_t other = 0;
    std::uint32_t end_tag_size = 0;
    Stencil::Hole hole = Stencil::Hole::none;
  };
  struct Place {
    /// Stencils hold only in the namespace scope and at the depth of their models.
    std::uint64_t scope = 0;
    std::size_t depth = 0;
    /// The offset of the element that did not fit, else 0.
    std::uint64_t missed_at = 0;
    std::uint32_t first_branch = 0;
    /// Where elements all differ, fewer and fewer are tried.
    std::uint32_t misses = 0;
    std::uint32_t untried = 0;
  };

  const Branch* fit(std::uint32_t first_branch, const char*& reached, const char* end);
  void add_places(std::size_t count);
  Found stop_at(const char* reached);
  Found miss(Place& place, const char* reached);
  std::uint32_t add_branch(std::uint32_t* link, const Stencil::Piece& piece);

  Reader* reader_;
  const Limits* limits_;
  std::vector<Place> places_;
  /// The first is not used.
  std::vector<Branch> branches_;
  Buffer markup_;
  std::uint32_t count_ = 0;
  std::uint32_t number_ = 0;
  std::size_t node_count_ = 0;
  Buffer values_;
  std::vector<std::uint32_t> bounds_;
  const char* start_ = nullptr;
  /// Since the latest wait for input.
  bool has_read_ = false;
};

}  // namespace rowtree::xml
