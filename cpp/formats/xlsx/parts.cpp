#include "formats/xlsx/parts.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "formats/xlsx/escapes.h"

namespace rowtree::xlsx {
namespace {

std::string_view after_last(std::string_view text, char mark) { return text.substr(text.rfind(mark) + 1); }

std::string_view open_local_name(const xml::Reader& xml, std::size_t level) {
  return after_last(xml.open_name(level), ':');
}

std::string_view attribute(const xml::Reader& xml, std::string_view name) {
  for (const xml::Attribute& each : xml.attributes()) {
    if (each.name.local() == name) return each.value;
  }
  return {};
}

bool is_true(std::string_view value) { return has_word("1 true on", value); }

std::uint64_t format_id(const xml::Reader& xml) {
  std::string_view id = trimmed(attribute(xml, "numFmtId"));
  return number_up_to(take_digits(id), UINT32_MAX);
}

/// `folder` is empty or ends in a slash.
std::string resolve(std::string_view folder, std::string_view target) {
  std::string path(target.find_first_of("/\\") == 0 ? "" : folder);
  while (!target.empty()) {
    const std::string_view step = take_until(target, "/\\");
    const bool is_folder = take(target, '/') || take(target, '\\');
    if (step == ".." && !path.empty()) {
      path.pop_back();
      path.resize(path.rfind('/') + 1);
    } else if (!step.empty() && step != "." && step != "..") {
      path.append(step).append(is_folder ? "/" : "");
    }
  }
  return path;
}

}  // namespace

bool SmallPart::read(xml::Reader& xml) {
  for (;;) {
    const xml::Event event = xml.next();
    if (event == xml::Event::need_input || event == xml::Event::done) return event == xml::Event::done;
    if (xml.depth() < fallback_depth_) fallback_depth_ = 0;
    if (event != xml::Event::start || fallback_depth_ != 0) continue;
    if (xml.name().local() == "Fallback") fallback_depth_ = xml.depth();
    // Alternatives (ECMA-376 part 3) may stand between an element and its parent.
    std::size_t above = xml.depth() - 1;
    if (above > 2 && open_local_name(xml, above - 1) == "Choice") above -= 2;
    take_element(above == 0 ? "" : open_local_name(xml, above - 1), xml.name().local(), xml);
  }
}

void SmallPart::hold(std::size_t text_bytes) {
  constexpr std::size_t kItemBytes = 100;
  if (!lease_.resize(lease_.bytes() + kItemBytes + text_bytes)) lease_.refuse({}, {"the workbook's sheets and styles"});
}

Relationships::Relationships(Budget& budget, std::string_view owner)
    : SmallPart(budget),
      folder_(owner.substr(0, owner.rfind('/') + 1)),
      path_(concat({folder_, "_rels/", after_last(owner, '/'), ".rels"})) {}

void Relationships::take_element(std::string_view /*parent*/, std::string_view name, const xml::Reader& xml) {
  if (name != "Relationship" || attribute(xml, "TargetMode") == "External") return;
  const std::string_view id = attribute(xml, "Id");
  Target target{std::string(after_last(attribute(xml, "Type"), '/')), resolve(folder_, attribute(xml, "Target"))};
  hold(id.size() + target.kind.size() + target.path.size());
  index_by_id_.try_emplace(std::string(id), static_cast<std::uint32_t>(targets_.size()));
  targets_.push_back(std::move(target));
}

const Relationships::Target* Relationships::with_id(const std::string& id) const {
  const auto found = index_by_id_.find(id);
  return found == index_by_id_.end() ? nullptr : &targets_[found->second];
}

const Relationships::Target* Relationships::of_kind(std::string_view kind) const {
  const auto found = std::ranges::find(targets_, kind, &Target::kind);
  return found == targets_.end() ? nullptr : &*found;
}

void WorkbookPart::take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) {
  if (parent.empty() && name != "workbook")
    fail("SOURCE_FORMAT", {}, {"this is an Office file, but no workbook: it holds a ", excerpt(name)});
  if (parent == "sheets" && name == "sheet") {
    Buffer title(attribute(xml, "name"));
    decode_escapes(title, 0);
    const std::string_view id = attribute(xml, "id");
    hold(title.size() + id.size());
    sheets.push_back(
        {std::string(title.view()), std::string(id), has_word("hidden veryHidden", attribute(xml, "state"))});
  } else if (parent == "workbook" && name == "workbookPr") {
    if (has_word("0 false", attribute(xml, "dateCompatibility"))) date_system = DateSystem::from_1899;
    if (is_true(attribute(xml, "date1904"))) date_system = DateSystem::from_1904;
  } else if (name == "calcPr") {
    awaits_calculation = is_true(attribute(xml, "fullCalcOnLoad"));
  }
}

void Styles::take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) {
  if (parent == "numFmts" && name == "numFmt") {
    hold(0);
    spelled_[format_id(xml)] = NumberFormat::spelled(attribute(xml, "formatCode"));
  } else if (parent == "cellXfs" && name == "xf") {
    hold(0);
    format_ids_.push_back(format_id(xml));
  }
}

std::vector<NumberFormat> Styles::formats() const {
  std::vector<NumberFormat> formats;
  formats.reserve(format_ids_.size());
  for (const std::uint64_t id : format_ids_) {
    const auto found = spelled_.find(id);
    formats.push_back(found == spelled_.end() ? NumberFormat::built_in(id) : found->second);
  }
  return formats;
}

bool starts_string_text(const xml::Reader& xml, std::size_t depth) {
  const PaddedView name = xml.name().local();
  if (name.size() != 1 || name.front() != 't') return false;
  return xml.depth() == depth + 1 || (xml.depth() == depth + 2 && open_local_name(xml, depth) == "r");
}

}  // namespace rowtree::xlsx
