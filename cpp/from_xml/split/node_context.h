// The `context` of each node, as JSON.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "from_xml/split/capture.h"
#include "select/context_values.h"
#include "select/document.h"

namespace rowtree::split {

class NodeContext {
 public:
  NodeContext(std::vector<select::ElementPath> paths, select::Document& document, const Limits& limits, Budget& budget);

  [[nodiscard]] bool empty() const { return paths_.empty(); }
  /// Elements inside a node give no context, but the warning should not claim that a path matched nothing.
  [[nodiscard]] select::Matcher& matcher() { return matcher_; }

  /// The reader's events outside the nodes, and each node's own start and end.
  void start();
  void text();
  void end();

  /// After a node's `start`: a path picks the node itself, so its siblings have another context.
  [[nodiscard]] bool includes_node() const { return !open_.empty() && open_.back().depth == reader_.depth(); }
  /// After a node's `start`: the JSON object, which lasts until the next call.
  PaddedView for_node();

  void warn_unused(const select::SeenPaths& seen, bool has_nodes, Diagnostics diagnostics) const;

 private:
  struct Picked {
    select::Id path = 0;
    std::size_t depth = 0;
    Capture capture;
  };

  [[nodiscard]] std::string keys_of(const select::ElementPath& path) const;
  void hold(Picked& picked, bool is_ancestor);
  void write_json();

  xml::Reader& reader_;
  const Limits& limits_;
  std::vector<select::ElementPath> paths_;
  select::Matcher matcher_;
  select::ContextValues values_;
  std::vector<Picked> open_;
  Buffer json_;
};

}  // namespace rowtree::split
