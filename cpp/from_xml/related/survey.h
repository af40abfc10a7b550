// What related tables must know of documents beyond their outline, if they are to give them back.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "from_xml/flatten/outline.h"

namespace rowtree::related {

using flatten::Outline;
using select::Id;
using select::kNone;

/// A path of the outline, or the text between the children of one.
using Node = std::uint32_t;
constexpr Node node_of(Id path) { return 2 * path; }
constexpr Node text_node_of(Id path) { return 2 * path + 1; }
constexpr Id path_of(Node node) { return node / 2; }
constexpr bool is_text_node(Node node) { return node % 2 == 1; }

/// Whether it would be indentation in an element that has children elsewhere.
bool is_blank_line(std::string_view text);

class Survey final : public Outline::Watcher {
 public:
  struct Declaration {
    std::string prefix;
    /// Of the first tag that has it.
    std::string uri;
    /// How many of the path's `tag_count` have it.
    std::uint64_t count = 0;
    bool has_several_uris = false;
  };

  struct Facts {
    /// How many hold a value or a table's row, at any depth.
    std::uint64_t filled_count = 0;
    std::uint64_t tag_count = 0;
    /// The most runs of text between the children of one element.
    std::uint64_t most_runs = 0;
    std::vector<Declaration> declarations;
    bool has_elements = false;
    bool has_text = false;
    bool has_blank_line = false;
    /// As between two words: white space between its children, without a line break.
    bool has_inner_space = false;
    bool looks_guarded = false;
    /// Of an attribute in a namespace: were it an `xsi:type`, a value would rely on the default namespace.
    bool has_unprefixed_value = false;
    /// There were too many pairs of siblings to keep, so its children have no known order.
    bool is_shuffled = false;
  };

  /// `is_guarded`: the tables are CSV with guarded formulas, which are taken off when they are read.
  Survey(const Outline& outline, const Limits& limits, bool is_guarded)
      : outline_(&outline), most_bytes_(limits.max_record_bytes), is_guarded_(is_guarded) {}

  void start(Id element) override;
  void tag(Id element, xml::Reader& reader) override;
  void attribute(Id attribute, PaddedView value) override;
  void text(PaddedView text, bool is_blank) override;
  void end(Id element) override;

  [[nodiscard]] const Facts& operator[](Id path) const { return path < facts_.size() ? facts_[path] : no_facts_; }
  /// The siblings that have come directly after it.
  [[nodiscard]] std::span<const Node> followers(Node node) const {
    return node < neighbours_.size() ? std::span<const Node>(neighbours_[node].followers) : std::span<const Node>();
  }

 private:
  struct Neighbours {
    /// The sibling that came before it the last time.
    Node previous = kNone;
    std::vector<Node> followers;
  };
  struct Open {
    Id path = Outline::kDocument;
    Node last_child = kNone;
    std::uint64_t runs = 0;
    bool is_filled = false;
  };

  void make_room(Id path);
  void follow(Open& parent, Node child);
  void add_follower(Open& parent, Node child);
  void end_run(Open& parent);

  const Outline* outline_;
  std::uint64_t most_bytes_;
  bool is_guarded_;
  /// Since the latest tag. It may come in several pieces.
  Buffer run_;
  bool is_run_blank_ = true;
  std::vector<Facts> facts_{1};
  Facts no_facts_;
  std::vector<Neighbours> neighbours_;
  NameTable pairs_;
  std::vector<Open> open_{{}};
};

}  // namespace rowtree::related
