// Writes one line of JSON for each element that is picked as a node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "from_xml/split/identifier.h"
#include "from_xml/split/node_context.h"
#include "from_xml/split/node_writer.h"
#include "from_xml/split/plain_nodes.h"
#include "select/document.h"

namespace rowtree::split {

struct Settings {
  std::vector<select::ElementPath> node_paths;
  std::vector<select::ElementPath> context_paths;
  std::string_view identifier;
  bool keeps_whitespace = false;
  bool ignores_nested = false;
};

class Splitter {
 public:
  enum class Stop : std::uint8_t { need_input, paused, done };

  Splitter(select::Document& document, Buffer& out, Settings settings, const Limits& limits, Budget& budget,
           Diagnostics diagnostics);

  Stop run();

 private:
  bool all_matched() { return nodes_.all_matched() && document_.all_matched() && context_.matcher().all_matched(); }
  [[nodiscard]] bool needs_watching() const {
    return is_listing_ || identifier_.is_looking() || settings_.ignores_nested || document_.has_ignored_paths();
  }
  xml::Event find_node();
  void begin_node();
  xml::Event copy_node();
  bool watch(xml::Event event);
  void end_node();
  [[noreturn]] void refuse_size();
  void warn() const;

  select::Document& document_;
  xml::Reader& reader_;
  Buffer& out_;
  Settings settings_;
  std::size_t most_bytes_;
  Diagnostics diagnostics_;
  select::Matcher nodes_;
  NodeContext context_;
  Identifier identifier_;
  NodeWriter writer_;
  PlainNodes plain_nodes_;
  select::SeenPaths seen_;
  /// For the document and each open element outside the nodes.
  std::vector<std::uint8_t> preserves_space_{0};
  PaddedView context_json_;
  /// Of the open node, else 0.
  std::size_t node_depth_ = 0;
  std::uint64_t ignored_count_ = 0;
  /// Some path has not matched yet, and its warning would list the paths in this node.
  bool is_listing_ = false;
  /// Something beside the writer needs the events inside the node.
  bool is_watching_ = false;
  /// A sibling of the same name is a node too, with the same namespaces and context.
  bool is_model_ = false;
  /// Such a node has ended, and `plain_nodes_` has the next turn.
  bool is_among_siblings_ = false;
};

}  // namespace rowtree::split
