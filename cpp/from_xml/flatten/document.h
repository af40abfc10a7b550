// One pass over a document: the reader's events without the elements of `ignorePaths`, and perhaps only its start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/context.h"
#include "select/matcher.h"
#include "xml/reader.h"
#include "xml/reader_inline.h"

namespace rowtree::flatten {

class Document {
 public:
  /// With `stop_offset`, the first start tag at or past that byte, the root's aside, gives `Event::done`.
  Document(Context& context, std::optional<std::int64_t> stop_offset);

  xml::Event next() { return is_filtered_ ? next_filtered() : reader_.next(); }
  /// `next` for a pass's one hot loop.
  [[gnu::always_inline]] xml::Event next_inline() { return is_filtered_ ? next_filtered() : reader_.next_inline(); }
  /// Ends the pass at the current start tag.
  void stop_here();

  [[nodiscard]] xml::Reader& reader() { return reader_; }
  [[nodiscard]] const xml::Reader& reader() const { return reader_; }
  [[nodiscard]] const path::Matcher& ignored() const { return ignored_; }
  /// The offset at which the pass stopped early, if it did.
  [[nodiscard]] std::optional<std::int64_t> stopped_at() const { return stopped_at_; }

 private:
  xml::Event next_filtered();
  bool is_past_stop();

  const Input* input_;
  xml::Reader reader_;
  path::Matcher ignored_;
  std::optional<std::int64_t> stop_offset_;
  std::optional<std::int64_t> stopped_at_;
  /// The depth of the ignored element that is open, else 0.
  std::size_t ignored_depth_ = 0;
  bool is_filtered_;
};

}  // namespace rowtree::flatten
