// Which children a type allows in which order, as an automaton with counters: no bound is written out.
//
// The particles are laid out as a tree of *parts*, in document order. After some children, a *reading* of them is the
// leaf that took the last one, and a counter for each part around it whose bounds need counting. A *move* leads to the
// next leaf through one *pivot*: a sequence that goes on, or a part that repeats. Nearly always there is one reading.
// Nested bounds, as in (a{1,2}){2}, can leave several, and so can a schema that is ambiguous; then all are followed.
//
// An `all` group has instead a counter for each member.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/name_table.h"
#include "xsd/model/model.h"

namespace rowtree::xsd {

class ContentModel {
 public:
  using Numbers = std::vector<std::uint32_t>;
  /// The leaf, and then the counters. One that is not in use holds 1.
  using Reading = std::span<std::uint32_t>;

  struct Move {
    std::uint32_t leaf = 0;
    std::uint32_t pivot = 0;
    bool repeats = false;
  };

  /// How a reading could go on if some children were not missing.
  struct Detour {
    /// Parts, in order.
    Numbers missing;
    std::optional<Move> move;
  };

  /// The leaf of a reading of no children.
  static constexpr std::uint32_t kStart = 1;

  /// `content` is null for no children.
  explicit ContentModel(const Particle* content);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(parts_.size()); }
  [[nodiscard]] bool is_all() const { return is_all_; }
  /// How many numbers a reading has.
  [[nodiscard]] std::uint32_t width() const { return width_; }
  [[nodiscard]] const Particle& particle(std::uint32_t part) const { return *parts_[part].particle; }
  /// The leaf, or a group around it, may occur more than once.
  [[nodiscard]] bool may_repeat(std::uint32_t leaf) const { return parts_[leaf].may_repeat; }
  /// The elements of that local name, in any namespace.
  [[nodiscard]] std::span<const std::uint32_t> leaves_named(std::string_view local) const;
  [[nodiscard]] std::span<const std::uint32_t> wildcards() const { return wildcards_; }

  /// Appends the moves between two leaves, whatever the counters hold.
  void find_moves(std::uint32_t from, std::uint32_t to, std::vector<Move>& moves) const;
  /// The move neither reads nor changes a counter.
  [[nodiscard]] bool is_plain(std::uint32_t from, const Move& move) const;
  [[nodiscard]] bool allows(Reading reading, const Move& move) const;
  void apply(Reading reading, const Move& move) const;
  [[nodiscard]] bool may_end(Reading reading) const;
  /// `may_end`, whatever the counters hold.
  [[nodiscard]] bool may_always_end(std::uint32_t leaf) const;
  /// Adds `reading` to `readings`, and keeps only those that allow something which no other does.
  void add_reading(Reading reading, Numbers& readings) const;

  // For messages.
  /// The nearest way to one of the leaves `goals`. Without a move, `missing` is what the end needs.
  [[nodiscard]] Detour find_detour(Reading reading, std::span<const std::uint32_t> goals) const;
  /// The leaves that may come next.
  [[nodiscard]] Numbers find_expected(Reading reading) const;
  /// The two leaves lie in different branches of a choice.
  [[nodiscard]] bool are_alternatives(std::uint32_t leaf, std::uint32_t other) const;

 private:
  struct Part {
    const Particle* particle = nullptr;
    std::uint32_t parent = 0;
    /// The next part that does not lie in this one.
    std::uint32_t end = 0;
    /// How often it must occur with some content, once it has begun.
    std::uint32_t least = 0;
    /// The place in a reading of the innermost counter around it, its own included; 0 for none.
    std::uint32_t counter = 0;
    /// How many of its siblings in a sequence cannot be empty.
    std::uint32_t required_before = 0;
    std::uint32_t required_after = 0;
    bool is_counted = false;
    bool may_repeat = false;
  };

  void add_part(const Particle& particle, std::uint32_t parent);
  [[nodiscard]] bool contains(std::uint32_t part, std::uint32_t inner) const {
    return inner >= part && inner < parts_[part].end;
  }
  [[nodiscard]] bool is_short(Reading reading, std::uint32_t part) const;
  [[nodiscard]] bool has_room(Reading reading, std::uint32_t part) const;
  [[nodiscard]] bool covers(Reading reading, Reading other) const;
  [[nodiscard]] Numbers missing_members(Reading reading) const;
  /// Sets the detour's move if one of `goals` lies in `part`.
  bool enter(std::uint32_t part, Move move, std::span<const std::uint32_t> goals, Detour& detour) const;

  std::vector<Part> parts_;
  std::uint32_t width_ = 1;
  bool is_all_ = false;
  NameMap list_by_name_;
  std::vector<Numbers> lists_;
  Numbers wildcards_;
};

}  // namespace rowtree::xsd
