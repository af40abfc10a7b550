// Follows a document's start and end tags, and says which elements the paths of one option pick.
//
//   Matcher nodes(options, "nodePath");
//   case Event::start: if (nodes.enter(reader.name(), reader.namespaces())) ...
//   case Event::end:   nodes.leave();
//   case Event::done:  nodes.warn_unmatched(report, seen);
//
// The outermost match wins: nothing matches inside a match. A caller may skip a whole element, such as the content of
// a match, by calling neither `enter` nor `leave` for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/report.h"
#include "base/value.h"
#include "select/seen_paths.h"
#include "select/syntax.h"
#include "xml/reader.h"

namespace rowtree::path {

class Matcher {
 public:
  /// Reads the paths of `options[option]`, which may be absent, and the prefixes of `options["namespaces"]`.
  Matcher(const Value& options, const char* option);
  /// `prefixes` is an object from prefix to URI. `option` is for messages.
  Matcher(std::vector<ElementPath> paths, const Value& prefixes, const char* option);

  [[nodiscard]] bool empty() const { return paths_.empty(); }
  [[nodiscard]] std::span<const ElementPath> paths() const { return paths_; }

  /// Whether a path picks this element.
  bool enter(const xml::Name& name, const xml::Namespaces& namespaces) {
    if (idle_depth_ == 0) return advance(name, namespaces);
    ++idle_depth_;
    return false;
  }
  void leave() {
    if (idle_depth_ > 0) {
      --idle_depth_;
    } else {
      states_.resize(level_starts_.back());
      level_starts_.pop_back();
    }
  }

  /// Once this holds, `SeenPaths` need not be fed for this matcher's sake.
  [[nodiscard]] bool all_matched() const { return unmatched_count_ == 0; }
  /// Logs XML_PATH_UNMATCHED for each path that has picked nothing.
  void warn_unmatched(Report& report, const SeenPaths& seen) const;

 private:
  /// One step. Those of a path follow each other.
  struct Test {
    /// Empty for any name.
    Buffer local;
    std::string prefix;
    /// What `namespaces` binds the prefix to. Else the prefix is compared as written.
    std::optional<std::string> uri;
    std::uint32_t path = 0;
    bool at_any_depth = false;
    bool is_last = false;
    /// Of a last step: its path has picked an element.
    bool has_matched = false;

    [[nodiscard]] bool accepts(const xml::Name& name, const xml::Namespaces& namespaces) const;
  };

  bool advance(const xml::Name& name, const xml::Namespaces& namespaces);

  const char* option_;
  std::vector<ElementPath> paths_;
  std::vector<Test> tests_;
  /// For the document and each open element, the tests that its children face, in ascending order.
  std::vector<std::uint32_t> states_;
  std::vector<std::uint32_t> level_starts_{0};
  /// Open elements under which nothing can match. They have no states.
  std::size_t idle_depth_ = 0;
  std::size_t unmatched_count_ = 0;
};

}  // namespace rowtree::path
