// The `context` of each node: the latest value of every context path that is still in force.
//
// A value is held by its innermost ancestor that is still open. When that element ends, the value ends with it if the
// element had nodes; if not, as with a header beside the list of nodes, its parent takes the value over. A value that
// came from an earlier element named like one of the node's ancestors belongs to another group, and is not given.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/context.h"
#include "select/matcher.h"
#include "select/seen_paths.h"
#include "from_xml/split/capture.h"
#include "xml/reader.h"

namespace rowtree::split {

class NodeContext {
 public:
  NodeContext(const Context& context, xml::Reader& reader);

  [[nodiscard]] bool empty() const { return paths_.empty(); }
  [[nodiscard]] bool all_matched() const;

  /// The reader's events outside the nodes, and each node's own start and end.
  void start();
  void text();
  void end();
  /// Elements inside a node give no context, but the warning should not claim that a path matched nothing.
  void start_inside_node();
  void end_inside_node();

  /// After a node's `start`: a path picks the node itself, so its siblings have another context.
  [[nodiscard]] bool includes_node() const;
  /// After a node's `start`: the JSON object, which lasts until the next call.
  PaddedView for_node();

  void warn_unused(Report& report, const path::SeenPaths& seen, bool has_nodes) const;

 private:
  struct Path {
    path::Matcher matcher;
    Capture capture;
    /// Of the element being captured, else 0.
    std::size_t depth = 0;
    bool was_given = false;
  };

  struct Held {
    std::vector<ContextEntry> entries;
    std::size_t path = 0;
    std::size_t bytes = 0;
    /// The name of the holder's child that it came from.
    std::string came_from;
  };

  /// By the keys of the first entry.
  using Holder = std::map<std::string, Held>;

  [[nodiscard]] std::string keys_of(const Path& path) const;
  void hold(Path& path, std::size_t depth);
  void put(std::size_t depth, Held held);
  void write_json();

  xml::Reader& reader_;
  const Limits& limits_;
  std::vector<Path> paths_;
  /// For the document, then for each open element.
  std::vector<Holder> holders_;
  std::size_t held_bytes_ = 0;
  /// How many of the open elements, from the root down, have had a node.
  std::size_t depth_with_nodes_ = 0;
  bool is_json_stale_ = true;
  Buffer json_;
};

}  // namespace rowtree::split
