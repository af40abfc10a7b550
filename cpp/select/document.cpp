// Speed: warm
#include "select/document.h"

#include <utility>

#include "base/hints.h"

namespace rowtree::select {

Document::Document(Input& input, DocumentSettings settings)
    : input_(&input),
      settings_(std::move(settings)),
      reader_(std::in_place, input, settings_.reading),
      ignored_(matcher_of(settings_.ignored_paths)),
      is_filtered_(has_ignored_paths()) {}

void Document::restart(Diagnostics diagnostics) {
  xml::Namespaces kept = std::move(namespaces());
  kept.unbind_to(0);
  settings_.reading.diagnostics = diagnostics;
  reader_.emplace(*input_, settings_.reading).namespaces() = std::move(kept);
  ignored_->restart();
  ignored_depth_ = 0;
  if (stopped_at_) stop_offset_ = std::exchange(stopped_at_, {});
}

void Document::stop_at(std::int64_t offset) {
  stop_offset_ = offset;
  is_filtered_ = true;
}

void Document::stop_here() {
  stopped_at_ = reader_->position().byte_offset;
  is_filtered_ = true;
}

void Document::ignore_element() {
  ignored_depth_ = reader_->depth();
  ++ignored_count_;
  is_filtered_ = true;
}

ROWTREE_APART bool Document::is_past_stop() {
  // The window's end is known without counting lines, as a position is not.
  const std::int64_t stop = stop_offset_.value_or(0);
  return std::cmp_greater(input_->offset() + input_->window().size(), stop) && reader_->depth() > 1 &&
         reader_->position().byte_offset >= stop;
}

xml::Event Document::next_filtered() {
  while (!stopped_at_) {
    const xml::Event event = reader_->next_inline();
    if (event == xml::Event::need_input || event == xml::Event::done) return event;
    if (event == xml::Event::start && stop_offset_ && is_past_stop()) {
      stop_here();
    } else if (ignored_depth_ > 0) {
      if (reader_->depth() >= ignored_depth_) continue;
      ignored_depth_ = 0;
      if (has_ignored_paths()) ignored_->leave();
    } else if (event == xml::Event::start && has_ignored_paths() && !ignored_->enter_sparing_guests(*reader_).empty()) {
      ignore_element();
    } else {
      if (event == xml::Event::end && has_ignored_paths()) ignored_->leave();
      return event;
    }
  }
  return xml::Event::done;
}

}  // namespace rowtree::select
