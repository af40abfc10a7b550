#include "xsd/load/store.h"

#include <algorithm>
#include <cstddef>

namespace rowtree::xsd {

void Store::adopt(Owner owner) { parts_.push_back(std::move(owner)); }

std::string_view Store::keep(std::string_view text) {
  constexpr std::size_t kBlockBytes = 16'384;
  if (texts_ == nullptr || text.size() > texts_->capacity() - texts_->size()) {
    texts_ = &make<std::string>();
    texts_->reserve(std::max(text.size(), kBlockBytes));
  }
  const char* start = texts_->data() + texts_->size();
  *texts_ += text;
  return {start, text.size()};
}

}  // namespace rowtree::xsd
