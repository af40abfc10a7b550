// splitXml: one line of JSON for each element that `nodePath` picks.
//
// The job is outside the nodes, inside one, or skipping an ignored element; `node_depth_` and `skip_depth_` say which.
// Speed: warm
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/json.h"
#include "jobs/job.h"
#include "select/matcher.h"
#include "select/seen_paths.h"
#include "from_xml/split/identifier.h"
#include "from_xml/split/node_context.h"
#include "from_xml/split/node_writer.h"
#include "from_xml/split/plain_nodes.h"
#include "xml/reader_inline.h"

namespace rowtree {
namespace {

using xml::Event;
using Stop = split::PlainNodes::Stop;

xml::ReaderOptions reader_options(Context& context) {
  xml::ReaderOptions options = xml::ReaderOptions::from(context);
  options.comments = true;
  return options;
}

class SplitXml final : public Job {
 public:
  explicit SplitXml(Context& context)
      : context_(context),
        reader_(context.input, reader_options(context)),
        nodes_(context.options, "nodePath"),
        ignored_(context.options, "ignorePaths"),
        node_context_(context, reader_),
        identifier_(context.options, reader_),
        writer_(reader_, context.options["keepWhitespace"].boolean()),
        plain_nodes_(context, reader_),
        ignores_nested_(context.options["ignoreNestedChildNodes"].boolean()) {}

  Step run() override {
    for (;;) {
      if (is_among_siblings_) {
        const Stop stop = plain_nodes_.copy();
        if (stop != Stop::other_content) return stop == Stop::paused ? Step::paused : Step::need_input;
        is_among_siblings_ = false;
      }
      const Event event = node_depth_ != 0 && !is_watching_node_ ? copy_node() : reader_.next();
      if (event == Event::need_input) return Step::need_input;
      if (event == Event::done) return finish();
      if (event == Event::start) {
        start();
      } else if (event == Event::end) {
        end();
        if (context_.should_pause()) return Step::paused;
      } else if (skip_depth_ == 0) {
        content(event);
      }
    }
  }

 private:
  /// The whole job for a node that nothing else looks into. Stops at the node's end tag, or for input.
  [[gnu::noinline]] Event copy_node() {
    for (;;) {
      const Event event = reader_.next_inline();
      if (event == Event::text) {
        writer_.text();
      } else if (event == Event::start) {
        writer_.start();
      } else if (event == Event::end && reader_.depth() >= node_depth_) {
        writer_.end();
      } else {
        return event;
      }
      check_node_size();
    }
  }

  [[gnu::noinline]] void start() {
    if (is_listing_paths_) seen_.enter(reader_.name().qualified);
    if (skip_depth_ != 0) return;
    const bool is_ignored = !ignored_.empty() && ignored_.enter(reader_.name(), reader_.namespaces());
    if (is_ignored || (ignores_nested_ && node_depth_ != 0 && reader_.depth() > node_depth_ + 1)) {
      skip_depth_ = reader_.depth();
      ++elements_ignored_;
      if (node_depth_ != 0) writer_.skip_child();
      return;
    }
    if (node_depth_ == 0) {
      start_outside_node();
      if (node_depth_ == 0) return;
    } else {
      node_context_.start_inside_node();
      if (identifier_.is_wanted()) identifier_.start();
    }
    writer_.start();
    check_node_size();
  }

  void start_outside_node() {
    if (!node_context_.empty()) node_context_.start();
    if (!nodes_.enter(reader_.name(), reader_.namespaces())) {
      preserves_space_.push_back(split::preserves_space(reader_, preserves_space_.back() != 0) ? 1 : 0);
      return;
    }
    node_depth_ = reader_.depth();
    writer_.begin(preserves_space_.back() != 0);
    is_model_node_ = reader_.declarations().empty() && !node_context_.includes_node();
    if (!node_context_.empty()) context_json_ = node_context_.for_node();
    if (identifier_.is_wanted()) identifier_.begin();
    is_listing_paths_ =
        is_listing_paths_ && !(nodes_.all_matched() && ignored_.all_matched() && node_context_.all_matched());
    is_watching_node_ = is_listing_paths_ || ignores_nested_ || !ignored_.empty() || identifier_.is_wanted();
  }

  [[gnu::noinline]] void content(Event event) {
    if (node_depth_ == 0) {
      if (event == Event::text) node_context_.text();
      return;
    }
    if (event == Event::text) {
      writer_.text();
      identifier_.text();
    } else {
      writer_.comment();
    }
    check_node_size();
  }

  [[gnu::noinline]] void end() {
    const std::size_t depth = reader_.depth() + 1;
    if (is_listing_paths_) seen_.leave();
    if (skip_depth_ != 0 && depth > skip_depth_) return;
    if (!ignored_.empty()) ignored_.leave();
    if (skip_depth_ != 0) {
      skip_depth_ = 0;
      return;
    }
    if (node_depth_ == 0) {
      preserves_space_.pop_back();
    } else {
      writer_.end();
      if (depth > node_depth_) {
        node_context_.end_inside_node();
        identifier_.end();
        check_node_size();
        return;
      }
      write_item();
    }
    nodes_.leave();
    if (!node_context_.empty()) node_context_.end();
  }

  void write_item() {
    Buffer& out = context_.output;
    const std::size_t item_start = out.size();
    out.push('{');
    if (identifier_.is_found()) {
      out.append(R"("identifier":)");
      append_json_string(out, identifier_.value());
      out.push(',');
    }
    if (!node_context_.empty()) {
      out.append(R"("context":)");
      out.append(context_json_);
      out.push(',');
    }
    out.append(R"("node":")");
    const std::size_t opening_size = out.size() - item_start + writer_.opening_size();
    writer_.append_to(out);
    out.append("\"}\n");
    node_depth_ = 0;
    ++context_.report.counts.rows_read;
    ++context_.report.counts.rows_written;
    is_among_siblings_ = is_model_node_ && !is_watching_node_;
    if (is_among_siblings_) plain_nodes_.begin(out.view().slice(item_start, opening_size), writer_.inherits_blanks());
  }

  void check_node_size() {
    if (writer_.size() > context_.limits.max_record_bytes) [[unlikely]]
      fail_node_size();
  }

  [[noreturn, gnu::noinline]] void fail_node_size() {
    fail("LIMIT_RECORD_BYTES", reader_.open_position(node_depth_ - 1),
         {"the node ", excerpt(reader_.open_name(node_depth_ - 1)),
          " that starts here is larger than `maxRecordBytes` (", context_.limits.max_record_bytes,
          "); raise that, or let `nodePath` pick smaller elements"});
  }

  [[gnu::cold, gnu::noinline]] Step finish() {
    Report& report = context_.report;
    const bool has_nodes = report.counts.rows_written > 0;
    nodes_.warn_unmatched(report, seen_);
    ignored_.warn_unmatched(report, seen_);
    node_context_.warn_unused(report, seen_, has_nodes);
    if (has_nodes) identifier_.warn_unmatched(report);
    if (elements_ignored_ > 0) {
      report.log(Level::info, "XML_ELEMENTS_IGNORED", 0, {"ignored ", counted(elements_ignored_, "element")});
    }
    return Step::done;
  }

  Context& context_;
  xml::Reader reader_;
  path::Matcher nodes_;
  path::Matcher ignored_;
  split::NodeContext node_context_;
  split::Identifier identifier_;
  split::NodeWriter writer_;
  split::PlainNodes plain_nodes_;
  bool ignores_nested_;

  /// The depths of the open node and of the element being skipped, or 0.
  std::size_t node_depth_ = 0;
  std::size_t skip_depth_ = 0;
  /// Something beside the writer needs the events inside the node.
  bool is_watching_node_ = false;
  /// A sibling of the same name is a node too, with the same namespaces and context.
  bool is_model_node_ = false;
  /// Such a node has ended, and `plain_nodes_` has the next turn.
  bool is_among_siblings_ = false;
  /// Some path has not matched yet, and its warning would list the paths seen.
  bool is_listing_paths_ = true;
  path::SeenPaths seen_;
  /// For the document and each open element outside the nodes.
  std::vector<std::uint8_t> preserves_space_{0};
  PaddedView context_json_;
  std::uint64_t elements_ignored_ = 0;
};

const JobKind kKind{"split-xml", make_job<SplitXml>};

}  // namespace
}  // namespace rowtree
