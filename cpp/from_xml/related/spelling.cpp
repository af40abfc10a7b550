#include "from_xml/related/spelling.h"

#include <algorithm>

namespace rowtree::related {
namespace {

constexpr std::string_view kInstanceNamespace = "http://www.w3.org/2001/XMLSchema-instance";
constexpr Id kRoot = 1;

/// What the mapping cannot declare as the document did.
struct Scope {
  bool default_varies = false;
  bool misuses_xsi = false;
};

class Speller {
 public:
  Speller(const Outline& outline, const Survey& survey, const Plan& plan)
      : outline_(outline), survey_(survey), plan_(plan), scopes_(outline.size()) {}

  Spelling spell() {
    spelling_.names.resize(outline_.size());
    spelling_.declarations.resize(outline_.size());
    find_steady_prefixes();
    for (Id id = kRoot; id < outline_.size(); ++id) {
      if (!is_written(id)) continue;
      if (!outline_[id].is_attribute) declare(id);
      name(id);
      if (is_unsure(id)) spelling_.unsure = id;
    }
    return std::move(spelling_);
  }

 private:
  [[nodiscard]] bool is_written(Id id) const { return plan_.routes[node_of(id)].table != kNone; }

  [[nodiscard]] bool is_unsure(Id id) const {
    const Outline::Path& path = outline_[id];
    if (!path.is_attribute) return plan_.routes[node_of(id)].is_xml && scopes_[id].misuses_xsi;
    const bool is_type = outline_.uri_of(id) == kInstanceNamespace && path.name().local() == "type";
    return is_type && survey_[id].has_unprefixed_value && scopes_[path.parent].default_varies;
  }

  /// A mapping keeps the prefix `xsi` for its usual namespace.
  static bool is_usable(std::string_view prefix, std::string_view uri) {
    return prefix != "xsi" || uri == kInstanceNamespace;
  }

  /// A prefix with one meaning in the whole document is declared on the root.
  void find_steady_prefixes() {
    std::vector<Survey::Declaration> all;
    for (Id id = kRoot; id < outline_.size(); ++id) {
      for (const Survey::Declaration& each : survey_[id].declarations) {
        const auto [entry, is_new] = prefixes_.try_emplace(each.prefix, static_cast<std::uint32_t>(all.size()));
        if (is_new) all.emplace_back(each).count = 0;
        Survey::Declaration& first = all[entry->second];
        first.has_several_uris |= each.has_several_uris || each.uri != first.uri;
        first.count += is_written(id) ? 1 : 0;
      }
    }
    for (const Survey::Declaration& each : all) {
      if (!each.prefix.empty() && !each.has_several_uris && each.count > 0) bind(kRoot, each.prefix, each.uri);
    }
  }

  /// Empty where it is not declared.
  [[nodiscard]] std::string_view meaning(Id id, std::string_view prefix) const {
    if (prefix == "xml") return xml::kXmlNamespaceUri;
    for (; id != Outline::kDocument; id = outline_[id].parent) {
      const auto& own = spelling_.declarations[id];
      if (const auto found = std::ranges::find(own, prefix, &xml::Declaration::prefix); found != own.end())
        return found->uri;
    }
    return {};
  }

  void bind(Id id, std::string_view prefix, std::string_view uri) {
    if (is_usable(prefix, uri) && meaning(id, prefix) != uri)
      spelling_.declarations[id].push_back({std::string(prefix), std::string(uri)});
  }

  void declare(Id id) {
    scopes_[id] = scopes_[outline_[id].parent];
    for (const Survey::Declaration& each : survey_[id].declarations) {
      if (!each.has_several_uris && (each.count == survey_[id].tag_count || meaning(id, each.prefix) == each.uri)) {
        bind(id, each.prefix, each.uri);
      } else if (each.prefix.empty()) {
        scopes_[id].default_varies = true;
      } else {
        spelling_.unsure = id;
      }
      if (!is_usable(each.prefix, each.uri)) scopes_[id].misuses_xsi = true;
    }
  }

  /// Whether a sibling in another namespace is written alike. One in no namespace can have no other name.
  bool has_rival(Id id) {
    const Outline::Path& path = outline_[id];
    const bool has_bare_rival = path.local_start == 0 && !path.is_attribute && path.namespace_id != xml::kNoNamespace &&
                                outline_.has_element(path.parent, xml::kNoNamespace, path.name().local());
    return has_bare_rival ||
           !steps_.try_emplace(concat({path.parent, path.is_attribute ? "@" : "/", path.qualified.view()}), 0).second;
  }

  void name(Id id) {
    const Outline::Path& path = outline_[id];
    const std::string_view uri = outline_.uri_of(id);
    std::string prefix(path.name().prefix());
    const bool is_taken = has_rival(id);
    if (prefix.empty() && !path.is_attribute && !is_taken) {
      std::erase_if(spelling_.declarations[id],
                    [&](const xml::Declaration& own) { return own.prefix.empty() && own.uri != uri; });
      bind(id, "", uri);
    } else if (!uri.empty() && (is_taken || meaning(path.is_attribute ? path.parent : id, prefix) != uri)) {
      const auto [entry, is_new] = made_.try_emplace(std::string(uri), 0);
      while (is_new && prefixes_.contains(concat({"ns", entry->second = ++made_count_}))) {
      }
      prefix = concat({"ns", entry->second});
      bind(kRoot, prefix, uri);
    }
    spelling_.names[id] =
        concat({path.is_attribute ? "@" : "", prefix, prefix.empty() ? "" : ":", path.name().local()});
  }

  const Outline& outline_;
  const Survey& survey_;
  const Plan& plan_;
  Spelling spelling_;
  /// By path.
  std::vector<Scope> scopes_;
  /// The document's own prefixes, the steps so far, and for a namespace the number of the prefix that was made for it.
  NameMap prefixes_;
  NameMap steps_;
  NameMap made_;
  std::uint32_t made_count_ = 0;
};

}  // namespace

Spelling spell_paths(const Outline& outline, const Survey& survey, const Plan& plan) {
  return Speller(outline, survey, plan).spell();
}

}  // namespace rowtree::related
