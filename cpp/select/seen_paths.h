// The first few paths of a document, to show someone whose path matched nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/buffer.h"

namespace rowtree::path {

/// Its memory and its time per element are bounded, whatever the document.
class SeenPaths {
 public:
  void enter(PaddedView qualified_name);
  void leave();

  /// "/shop, /shop/item, …", the shallowest first. Without `from_root` the paths start with a name.
  [[nodiscard]] std::string list(bool from_root = true) const;

 private:
  /// Node 0 is the document. It is nobody's child or sibling, so 0 also means none.
  struct Node {
    Buffer name;
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;
    std::uint32_t next_sibling = 0;
    std::uint32_t depth = 0;
  };

  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::uint32_t current_ = 0;
  /// Open elements below `current_` for which there was no room.
  std::size_t unlisted_depth_ = 0;
  bool is_complete_ = true;
};

}  // namespace rowtree::path
