#include "formats/xlsx/parts.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "formats/xlsx/escapes.h"
#include "formats/xlsx/table_mark.h"

namespace rowtree::xlsx {
namespace {

using sheet::XmlPart;

std::string_view after_last(std::string_view text, char mark) { return text.substr(text.rfind(mark) + 1); }

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string decoded(std::string_view text) {
  Buffer plain(text);
  decode_escapes(plain, 0);
  return std::string(plain.view());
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

Status SmallPart::read() {
  if (is_read_) return Status::end;
  if (!part_) part_ = std::make_unique<XmlPart>(*book_, path_);
  if (part_->guarded([this] { return read_events(); }) == Status::need_input) return Status::need_input;
  is_read_ = true;
  part_.reset();
  return Status::end;
}

Status SmallPart::read_events() {
  xml::Reader& xml = part_->xml();
  for (;;) {
    const xml::Event event = xml.next();
    if (event == xml::Event::start) {
      if (alternatives_.hides_start(xml)) continue;
      take_element(open_names_.empty() ? std::string_view() : open_names_.back(), part_->name(), *part_);
      open_names_.emplace_back(part_->name());
    } else if (event == xml::Event::end) {
      if (!alternatives_.hides_end(xml)) open_names_.pop_back();
    } else if (event != xml::Event::text) {
      return part_->stop_for(event);
    } else if (!alternatives_.is_skipping()) {
      take_text(xml.text());
    }
  }
}

Relationships::Relationships(sheet::Book& book, std::string_view owner)
    : SmallPart(book, concat({folder_of(owner), "_rels/", after_last(owner, '/'), ".rels"})),
      folder_(folder_of(owner)) {}

void Relationships::take_element(std::string_view /*parent*/, std::string_view name, const XmlPart& part) {
  if (name != "Relationship" || part.attribute("TargetMode") == "External") return;
  const std::string_view id = part.attribute("Id");
  Target target{std::string(after_last(part.attribute("Type"), '/')), resolve(folder_, part.attribute("Target"))};
  // A sheet may have a link for each row, and nothing here needs those.
  if (target.kind == "hyperlink" || target.path.empty()) return;
  book().hold(id.size() + target.kind.size() + target.path.size());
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

void WorkbookPart::take_element(std::string_view parent, std::string_view name, const XmlPart& part) {
  using sheet::DateSystem;
  if (parent.empty() && name != "workbook")
    fail("SOURCE_FORMAT", {}, {"this is an Office file, but not a workbook: it holds a ", excerpt(name)});
  is_in_name_ = name == "definedName";
  if (parent == "sheets" && name == "sheet") {
    book().hold(part.attribute("name").size() + part.attribute("id").size());
    book().sheets.push_back(
        {.name = decoded(part.attribute("name")), .is_hidden = has_word("hidden veryHidden", part.attribute("state"))});
    sheet_ids.emplace_back(part.attribute("id"));
  } else if (is_in_name_) {
    book().hold(part.attribute("name").size());
    names_.push_back({.name = std::string(part.attribute("name"))});
  } else if (name == "fileVersion") {
    // LibreOffice has no 29 February 1900, and numbers the days before it accordingly.
    if (part.attribute("appName") == "Calc" && book().date_system == DateSystem::from_1900)
      book().date_system = DateSystem::from_1899;
  } else if (parent == "workbook" && name == "workbookPr") {
    if (has_word("0 false", part.attribute("dateCompatibility"))) book().date_system = DateSystem::from_1899;
    if (part.flag("date1904")) book().date_system = DateSystem::from_1904;
  } else if (name == "calcPr") {
    book().awaits_calculation = part.flag("fullCalcOnLoad");
  }
}

void WorkbookPart::take_text(std::string_view text) {
  constexpr std::size_t kLongestFormula = 8192;
  if (!is_in_name_) return;
  std::string& formula = names_.back().formula;
  text = text.substr(0, kLongestFormula - formula.size());
  if (!text.empty()) book().hold(text.size());
  formula += text;
}

void WorkbookPart::resolve_names() {
  std::vector<sheet::Sheet>& sheets = book().sheets;
  for (const auto& [name, formula] : std::exchange(names_, {})) {
    const std::string text = decoded(trimmed(formula));
    std::string_view reference = text;
    if (name.starts_with(TableMark::kPrefix)) {
      TableMark mark = TableMark::read(text);
      if (const std::optional<std::size_t> number = book().number_of_sheet(mark.sheet)) {
        sheets[*number].continues = mark.continues;
        sheets[*number].table = std::move(mark.table);
      }
    } else if (const auto number = book().number_of_sheet(sheet::take_sheet_name(reference).value_or(""))) {
      const std::optional<sheet::Range> range = sheet::read_range(reference);
      if (range && !name.starts_with("_xlnm."))
        book().ranges.push_back({.name = name, .sheet = *number, .range = *range});
    }
  }
  // A sheet that was moved away from the one before it continues nothing.
  const auto table_of = [](const sheet::Sheet& sheet) { return sheet.table.empty() ? sheet.name : sheet.table; };
  for (std::size_t at = 0; at < sheets.size(); ++at) {
    if (!sheets[at].continues || (at > 0 && table_of(sheets[at - 1]) == sheets[at].table)) continue;
    sheets[at].continues = false;
    sheets[at].table.clear();
  }
}

void Styles::take_element(std::string_view parent, std::string_view name, const XmlPart& part) {
  if (parent == "numFmts" && name == "numFmt")
    book().formats.spell(part.number("numFmtId", 0), part.attribute("formatCode"));
  if (parent == "cellXfs" && name == "xf") book().formats.add_style(part.number("numFmtId", 0));
}

void TablePart::take_element(std::string_view parent, std::string_view /*name*/, const XmlPart& part) {
  const std::optional<sheet::Range> range = parent.empty() ? sheet::read_range(part.attribute("ref")) : std::nullopt;
  if (!range) return;
  const std::string_view name = part.attribute(part.attribute("displayName").empty() ? "name" : "displayName");
  book().hold(name.size());
  book().ranges.push_back({decoded(name), sheet_, *range, part.number("totalsRowCount", 0) > 0});
}

bool starts_string_text(const xml::Reader& xml, std::size_t depth) {
  const PaddedView name = xml.name().local();
  if (name.size() != 1 || name.front() != 't') return false;
  return xml.depth() == depth + 1 || (xml.depth() == depth + 2 && sheet::local_name(xml.open_name(depth)) == "r");
}

}  // namespace rowtree::xlsx
