#include "base/parts.h"

#include <algorithm>
#include <utility>

#include "base/assert.h"
#include "pipeline/status.h"

namespace rowtree {

Part::Part(Packages& packages, std::size_t index, bool is_binary)
    : packages_(&packages), index_(index), is_binary_(is_binary) {
  if (is_binary) input_.restart({.format = "bytes"});
}

Part::~Part() {
  std::erase(packages_->open_serials_, serial_);
  if (packages_->awaited == this) packages_->awaited = nullptr;
}

Status Part::need_input() {
  if (serial_ == 0) serial_ = packages_->open_serials_.emplace_back(++packages_->last_serial_);
  packages_->awaited = this;
  return Status::need_input;
}

void Part::rewind() {
  std::erase(packages_->open_serials_, std::exchange(serial_, 0));
  // Each of many parts would otherwise keep the room of its largest chunk.
  input_ = Input();
  if (is_binary_) input_.restart({.format = "bytes"});
}

Parts::Parts(Packages& packages, std::string_view names) : packages_(&packages) {
  for (std::size_t end = 0; (end = names.find('\0')) != std::string_view::npos; names.remove_prefix(end + 1)) {
    names_.emplace_back(names.substr(0, end));
  }
}

std::unique_ptr<Part> Parts::open(std::size_t index, bool is_binary) const {
  ROWTREE_ASSERT(index < names_.size());
  return std::make_unique<Part>(*packages_, index, is_binary);
}

Parts& Packages::of(const Source& source) {
  return by_number_.try_emplace(source.package, *this, source.part_names).first->second;
}

void Packages::keep_only(const Source& source) {
  std::erase_if(by_number_, [&](const auto& entry) { return entry.first != source.package; });
}

bool Packages::is_open(std::uint32_t serial) const {
  return std::ranges::find(open_serials_, serial) != open_serials_.end();
}

}  // namespace rowtree
