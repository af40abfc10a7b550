// The limit on the work for one document. A step is about what it takes to visit one node.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/error.h"
#include "base/hints.h"

namespace rowtree::xpath {

class Work {
 public:
  void allow(std::uint64_t steps) {
    most_ = steps;
    spent_ = 0;
  }
  void allow_more(std::uint64_t steps) { most_ += steps; }

  void spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ > most_) [[unlikely]]
      refuse();
  }
  void spend_on_bytes(std::size_t bytes) { spend(bytes / 16); }

 private:
  [[noreturn]] ROWTREE_COLD void refuse() const {
    fail("LIMIT_RULE_STEPS", {}, {"the rules take more than ", most_, " steps for this document"},
         {Remedy("maxRuleSteps", most_ * 10, "raises the limit")});
  }

  std::uint64_t most_ = 0;
  std::uint64_t spent_ = 0;
};

}  // namespace rowtree::xpath
