#include "from_xml/flatten/document.h"

#include <utility>

namespace rowtree::flatten {

Document::Document(Context& context, std::optional<std::int64_t> stop_offset)
    : input_(&context.input),
      reader_(context.input, xml::ReaderOptions::from(context)),
      ignored_(context.options, "ignorePaths"),
      stop_offset_(stop_offset),
      is_filtered_(stop_offset || !ignored_.empty()) {}

void Document::stop_here() {
  stopped_at_ = reader_.position().byte_offset;
  is_filtered_ = true;
}

bool Document::is_past_stop() {
  // The window's end is known without counting lines, as a position is not.
  return stop_offset_ && std::cmp_greater(input_->offset() + input_->window().size(), *stop_offset_) &&
         reader_.depth() > 1 && reader_.position().byte_offset >= *stop_offset_;
}

xml::Event Document::next_filtered() {
  while (!stopped_at_) {
    const xml::Event event = reader_.next();
    if (event == xml::Event::need_input || event == xml::Event::done) return event;
    if (event == xml::Event::start && is_past_stop()) {
      stop_here();
    } else if (ignored_depth_ > 0) {
      if (reader_.depth() >= ignored_depth_) continue;
      ignored_depth_ = 0;
      ignored_.leave();
    } else if (event == xml::Event::start && ignored_.enter(reader_.name(), reader_.namespaces())) {
      ignored_depth_ = reader_.depth();
    } else {
      if (event == xml::Event::end) ignored_.leave();
      return event;
    }
  }
  return xml::Event::done;
}

}  // namespace rowtree::flatten
