// Owns the parts of a graph, so that they can point to each other freely and are freed without recursion.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowtree::xsd {

class Store {
 public:
  template <class Part, class... Arguments>
  Part& make(Arguments&&... arguments) {
    auto* part = new Part(std::forward<Arguments>(arguments)...);
    adopt(Owner(part, [](void* owned) { delete static_cast<Part*>(owned); }));
    return *part;
  }

  /// A copy that lives as long as the store.
  std::string_view keep(std::string_view text);

 private:
  using Owner = std::unique_ptr<void, void (*)(void*)>;

  void adopt(Owner owner);

  std::vector<Owner> parts_;
  /// Texts are appended to it while they fit its capacity, so that it never moves.
  std::string* texts_ = nullptr;
};

}  // namespace rowtree::xsd
