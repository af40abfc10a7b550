// The prefixes that paths use: those that the user binds, and those that discovery adds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/name_table.h"
#include "base/value.h"

namespace rowtree::select {

class Prefixes {
 public:
  void bind(std::string_view prefix, std::string_view uri);

  [[nodiscard]] std::optional<std::string_view> uri_of(std::string_view prefix) const;
  /// The prefix bound to `uri`. If there is none yet it binds `wanted` or, when that is empty or taken, a new one.
  std::string prefix_for(std::string_view uri, std::string_view wanted);
  /// An object from prefix to URI.
  [[nodiscard]] const Value& bindings() const { return bindings_; }

 private:
  Value bindings_ = Value::object();
  NameMap by_prefix_;
  NameMap by_uri_;
  std::uint32_t invented_count_ = 0;
};

}  // namespace rowtree::select
