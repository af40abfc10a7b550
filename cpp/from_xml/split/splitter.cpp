// Speed: warm
#include "from_xml/split/splitter.h"

#include <utility>

#include "base/hints.h"
#include "base/json.h"

namespace rowtree::split {

using xml::Event;

ROWTREE_COLD Splitter::Splitter(select::Document& document, Buffer& out, Settings settings, const Limits& limits,
                                Budget& budget, Diagnostics diagnostics)
    : document_(document),
      reader_(document.reader()),
      out_(out),
      settings_(std::move(settings)),
      most_bytes_(limits.max_record_bytes),
      diagnostics_(diagnostics),
      nodes_(document.matcher_of(settings_.node_paths)),
      context_(settings_.context_paths, document, limits, budget),
      identifier_(settings_.identifier, document),
      writer_(reader_, settings_.keeps_whitespace),
      plain_nodes_(reader_, out, limits, diagnostics.counts()) {}

Splitter::Stop Splitter::run() {
  while (out_.size() < kOutputChunkBytes) {
    if (is_among_siblings_) {
      const PlainNodes::Stop stop = plain_nodes_.copy();
      if (stop != PlainNodes::Stop::other_content)
        return stop == PlainNodes::Stop::paused ? Stop::paused : Stop::need_input;
      is_among_siblings_ = false;
    }
    const Event event = node_depth_ == 0 ? find_node() : copy_node();
    if (event == Event::need_input) return Stop::need_input;
    if (event == Event::done) {
      warn();
      return Stop::done;
    }
    event == Event::start ? begin_node() : end_node();
  }
  return Stop::paused;
}

/// Stops at a node's start tag.
ROWTREE_APART Event Splitter::find_node() {
  for (;;) {
    const Event event = document_.next();
    if (event == Event::text) {
      context_.text();
    } else if (event == Event::end) {
      preserves_space_.pop_back();
      nodes_.leave();
      if (!context_.empty()) context_.end();
    } else if (event == Event::start) {
      if (!context_.empty()) context_.start();
      if (!nodes_.enter(reader_).empty()) return event;
      if (!all_matched()) seen_.add(reader_);
      preserves_space_.push_back(preserves_space(reader_, preserves_space_.back() != 0) ? 1 : 0);
    } else if (event != Event::comment) {
      return event;
    }
  }
}

ROWTREE_APART void Splitter::begin_node() {
  node_depth_ = reader_.depth();
  ignored_count_ = document_.ignored_count();
  is_listing_ = seen_.wants_records() && !all_matched();
  if (is_listing_) seen_.add(reader_, true);
  is_model_ = !nodes_.has_conditions() && !context_.matcher().has_conditions() && reader_.declarations().empty() &&
              !context_.includes_node() && !is_listing_ && !settings_.ignores_nested &&
              !document_.has_ignored_paths() && !identifier_.is_wanted();
  if (!context_.empty()) context_json_ = context_.for_node();
  if (identifier_.is_wanted()) identifier_.begin();
  is_watching_ = needs_watching();
  writer_.begin(preserves_space_.back() != 0);
  writer_.start();
  if (writer_.size() > most_bytes_) refuse_size();
}

/// Stops at the node's end tag.
ROWTREE_APART Event Splitter::copy_node() {
  for (;;) {
    const Event event = document_.next_inline();
    if (is_watching_ && !watch(event)) continue;
    if (event == Event::text) {
      writer_.text();
    } else if (event == Event::start) {
      writer_.start();
    } else if (event == Event::end) {
      writer_.end();
      if (reader_.depth() < node_depth_) return event;
    } else if (event == Event::comment) {
      writer_.comment();
    } else {
      return event;
    }
    if (writer_.size() > most_bytes_) [[unlikely]]
      refuse_size();
  }
}

/// False for the start of an element that is to be left out.
ROWTREE_APART bool Splitter::watch(Event event) {
  if (std::exchange(ignored_count_, document_.ignored_count()) != document_.ignored_count()) writer_.skip_child();
  if (event == Event::start && settings_.ignores_nested && reader_.depth() > node_depth_ + 1) {
    document_.ignore_element();
    return false;
  }
  if (identifier_.is_looking()) identifier_.take(event);
  if (is_listing_ && event == Event::start) {
    seen_.add(reader_);
    context_.matcher().enter(reader_);
  } else if (is_listing_ && event == Event::end && reader_.depth() >= node_depth_) {
    context_.matcher().leave();
  }
  is_watching_ = needs_watching();
  return true;
}

ROWTREE_APART void Splitter::end_node() {
  const std::size_t item_start = out_.size();
  JsonWriter json(out_);
  json.open_object();
  if (identifier_.is_found()) json.key("identifier").text(identifier_.value());
  if (!context_.empty()) json.key("context").raw(context_json_);
  json.raw(R"("node":")");
  writer_.append_opening(out_);
  is_among_siblings_ = is_model_;
  if (is_model_) plain_nodes_.begin(out_.view().slice(item_start, out_.size() - item_start), writer_.inherits_blanks());
  writer_.append_rest(out_);
  out_.push('"');
  json.close_object().end_line();
  ++diagnostics_.counts().rows_read;
  ++diagnostics_.counts().rows_written;
  node_depth_ = 0;
  nodes_.leave();
  if (!context_.empty()) context_.end();
}

ROWTREE_APART void Splitter::refuse_size() {
  fail("LIMIT_RECORD_BYTES", reader_.open_position(node_depth_ - 1),
       {"the node ", excerpt(reader_.open_name(node_depth_ - 1)), " that starts here is larger than ", most_bytes_,
        " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "can pick smaller elements")});
}

ROWTREE_COLD void Splitter::warn() const {
  const bool has_nodes = diagnostics_.counts().rows_written > 0;
  if (!has_nodes) seen_.check_for_other_records(settings_.node_paths, false, diagnostics_);
  seen_.warn_unmatched(settings_.node_paths, nodes_, diagnostics_, true);
  document_.warn_unmatched(seen_, diagnostics_);
  context_.warn_unused(seen_, has_nodes, diagnostics_);
  if (has_nodes) identifier_.warn_unmatched(diagnostics_);
  if (const std::uint64_t count = document_.ignored_count(); count > 0) {
    diagnostics_.note("XML_ELEMENTS_IGNORED", 0, {"ignored ", counted(count, "element")});
  }
}

}  // namespace rowtree::split
