// A document as paths see it: the reader's events without the ignored elements, and perhaps only its start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/hints.h"
#include "formats/xml/reader_inline.h"
#include "select/matcher.h"
#include "select/seen_paths.h"

namespace rowtree::select {

struct DocumentSettings {
  xml::ReaderOptions reading;
  Prefixes prefixes;
  std::vector<ElementPath> ignored_paths;
};

class Document {
 public:
  Document(Input& input, DocumentSettings settings);
  /// For the input from its start: another pass, or another file. Namespaces that were kept keep their numbers.
  void restart(Diagnostics diagnostics);

  xml::Event next() { return is_filtered_ ? next_filtered() : reader_->next(); }
  /// `next` for a pass's one hot loop.
  ROWTREE_INLINE xml::Event next_inline() { return is_filtered_ ? next_filtered() : reader_->next_inline(); }
  /// The first start tag at or past that byte, the root's aside, gives `Event::done`.
  void stop_at(std::int64_t offset);
  /// Ends the pass at the current start tag.
  void stop_here();
  /// Leaves out the element that has just started.
  void ignore_element();

  [[nodiscard]] xml::Reader& reader() { return *reader_; }
  [[nodiscard]] xml::Namespaces& namespaces() { return reader_->namespaces(); }
  /// Those of the latest `restart`.
  [[nodiscard]] Diagnostics diagnostics() const { return *settings_.reading.diagnostics; }
  /// Those of paths to elements.
  [[nodiscard]] const Prefixes& prefixes() const { return settings_.prefixes; }
  void bind(std::string_view prefix, std::string_view uri) {
    if (!prefixes().uri_of(prefix)) settings_.prefixes.bind(prefix, uri);
  }
  [[nodiscard]] Matcher matcher_of(std::span<const ElementPath> paths) { return {prefixes(), namespaces(), paths}; }
  /// Not all the reader's events are given, so nothing may be read past them.
  [[nodiscard]] bool is_filtered() const { return is_filtered_; }
  [[nodiscard]] bool has_ignored_paths() const { return !ignored_->empty(); }
  [[nodiscard]] bool all_matched() const { return ignored_->all_matched(); }
  [[nodiscard]] std::uint64_t ignored_count() const { return ignored_count_; }
  /// The offset at which the pass stopped early, if it did.
  [[nodiscard]] std::optional<std::int64_t> stopped_at() const { return stopped_at_; }
  void warn_unmatched(const SeenPaths& seen, Diagnostics diagnostics) const {
    seen.warn_unmatched(settings_.ignored_paths, *ignored_, diagnostics);
  }

 private:
  xml::Event next_filtered();
  bool is_past_stop();

  Input* input_;
  DocumentSettings settings_;
  std::optional<xml::Reader> reader_;
  std::optional<Matcher> ignored_;
  std::optional<std::int64_t> stop_offset_;
  std::optional<std::int64_t> stopped_at_;
  /// The depth of the ignored element that is open, else 0.
  std::size_t ignored_depth_ = 0;
  std::uint64_t ignored_count_ = 0;
  bool is_filtered_ = false;
};

}  // namespace rowtree::select
