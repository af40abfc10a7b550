#include "formats/xml/repairs.h"

#include <utility>

#include "base/text.h"

namespace rowtree::xml {
namespace {

struct Wording {
  /// In `report.repairs`.
  const char* name;
  /// What `repair` would do, and what it has done. An example follows the latter.
  const char* effect;
  const char* done;
};

/// In the order of `Flaw`.
constexpr auto kWordings = std::to_array<Wording>({
    {"lateDeclarations", "skips what comes before it", "skipped what comes before the XML declaration"},
    {"brokenDoctypes", "skips a broken DOCTYPE",
     "skipped a broken DOCTYPE, with any entities and attribute defaults in it"},
    {"surrogatePairs", "joins surrogate pairs", "joined each surrogate pair into one character, first "},
    {"controlCharacters", "removes such characters", "removed characters that XML forbids, first "},
    {"htmlEntities", "reads HTML's entities, and any other as text",
     "read HTML's entities as their characters, first "},
    {"bareAmpersands", "reads it as text", "read each \"&\" that begins no reference as text, first in "},
    {"extraRoots", "reads one after another", "read further root elements as part of the same document"},
});

constexpr std::string_view kEndOfText{"\0", 1};

}  // namespace

Repairs::Repairs(const ReaderOptions& options)
    : mode_(options.repair), diagnostics_(options.diagnostics), html_entities_(options.html_entities) {
  publish();
}

std::vector<Remedy> Repairs::remedies(Flaw flaw) const {
  if (mode_ != Repair::off) return {};
  return {Remedy("repair", true, kWordings[std::to_underlying(flaw)].effect)};
}

bool Repairs::is_new(std::uint64_t offset) {
  if (offset < next_offset_) return false;
  next_offset_ = offset + 1;
  return true;
}

bool Repairs::count(Flaw flaw) { return ++counts_[std::to_underlying(flaw)] == 1; }

void Repairs::warn(Flaw flaw, std::uint64_t line, std::string_view example) const {
  if (!diagnostics_) return;
  diagnostics_->warn("XML_REPAIRED", line,
                     {kWordings[std::to_underlying(flaw)].done, example.empty() ? "" : excerpt(example)});
  // A job may stop reading at any point.
  publish();
}

void Repairs::publish() const {
  if (!is_on() || !diagnostics_) return;
  Value repairs = Value::object();
  for (std::size_t flaw = 0; flaw < counts_.size(); ++flaw) {
    if (counts_[flaw] > 0) repairs.add(kWordings[flaw].name, counts_[flaw]);
  }
  diagnostics_->publish("repairs", std::move(repairs));
}

std::string_view Repairs::html_text(std::string_view reference) {
  for (std::string_view rest = html_offsets_.empty() ? html_entities_ : ""; !rest.empty(); take(rest, '\0')) {
    const std::string_view name = take_until(rest, ";");
    html_offsets_.emplace(name, static_cast<std::uint32_t>(html_entities_.size() - rest.size() + 1));
    take_until(rest, kEndOfText);
  }
  const auto found = html_offsets_.find(reference.substr(1, reference.size() - 2));
  if (found == html_offsets_.end()) return {};
  std::string_view rest = html_entities_.substr(found->second);
  return take_until(rest, kEndOfText);
}

}  // namespace rowtree::xml
