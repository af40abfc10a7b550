// Speed: warm
#include "formats/xml/namespaces.h"

#include <algorithm>
#include <string>

namespace rowtree::xml {
namespace {

/// What a binding takes beside its text, in the vectors and the trees.
constexpr std::size_t kBindingOverhead = 128;

}  // namespace

Namespaces::Namespaces() {
  keep("");
  keep(kXmlNamespaceUri);
}

std::optional<NamespaceId> Namespaces::resolve(std::string_view prefix) const {
  if (prefix.empty()) return default_;
  const std::size_t hash = static_cast<unsigned char>(prefix[prefix.size() / 2]) * 3U +
                           static_cast<unsigned char>(prefix.back()) + prefix.size();
  Resolved& recent = recent_[hash % recent_.size()];
  // A prefix is too short to be worth a call of memcmp.
  if (std::ranges::equal(recent.prefix, prefix, [](char left, char right) { return left == right; })) return recent.id;
  if (prefix == "xml") {
    recent = {.prefix = "xml", .id = kXmlNamespace};
  } else {
    const auto found = binding_by_prefix_.find(prefix);
    if (found == binding_by_prefix_.end()) return std::nullopt;
    recent = {.prefix = found->first, .id = bindings_[found->second].id};
  }
  return recent.id;
}

NamespaceId Namespaces::keep(std::string_view uri) {
  const auto [entry, is_new] = id_by_uri_.try_emplace(std::string(uri), 0);
  if (is_new) {
    if (free_ids_.empty()) {
      entry->second = static_cast<NamespaceId>(uris_.size());
      uris_.emplace_back();
    } else {
      entry->second = free_ids_.back();
      free_ids_.pop_back();
    }
    uris_[entry->second].entry = entry;
  }
  ++uris_[entry->second].uses;
  return entry->second;
}

const Binding& Namespaces::bind(std::string_view prefix, std::string_view uri) {
  const auto [entry, is_new] = binding_by_prefix_.try_emplace(std::string(prefix), 0);
  Binding binding{.prefix = entry->first, .id = keep(uri), .number = ++binding_count_};
  if (!is_new) {
    binding.hides = entry->second;
    bindings_[entry->second].is_hidden = true;
  }
  entry->second = static_cast<std::uint32_t>(bindings_.size());
  if (prefix.empty()) default_ = binding.id;
  bytes_ += prefix.size() + uri.size() + kBindingOverhead;
  recent_ = {};
  return bindings_.emplace_back(binding);
}

void Namespaces::unbind_to(std::size_t count) {
  for (; bindings_.size() > count; bindings_.pop_back()) {
    const Binding& binding = bindings_.back();
    bytes_ -= binding.prefix.size() + uri(binding.id).size() + kBindingOverhead;
    if (binding.prefix.empty()) default_ = binding.hides ? bindings_[*binding.hides].id : kNoNamespace;
    const auto entry = binding_by_prefix_.find(binding.prefix);
    if (binding.hides) {
      entry->second = *binding.hides;
      bindings_[*binding.hides].is_hidden = false;
    } else {
      binding_by_prefix_.erase(entry);
    }
    if (--uris_[binding.id].uses == 0) {
      id_by_uri_.erase(uris_[binding.id].entry);
      free_ids_.push_back(binding.id);
    }
  }
  recent_ = {};
}

}  // namespace rowtree::xml
