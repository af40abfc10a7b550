#include "stages/checks.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/name_table.h"
#include "base/text.h"
#include "stages/formula/formula.h"

namespace rowtree::table {
namespace {

/// What a NameTable and its line take for a value, beside the text.
constexpr std::size_t kBytesPerValue = 64;

class RowCheckStage final : public RowStage {
 public:
  RowCheckStage(RowChecks checks, Diagnostics diagnostics) : checks_(std::move(checks)), diagnostics_(diagnostics) {}

  void prepare(std::size_t /*record_type*/, RecordType& type) override {
    // An empty input has no columns to be mistaken about.
    if (type.fields.empty()) return;
    const auto column_of = [&](std::string_view name) {
      const std::size_t at = formula::find_field(type.fields, name);
      if (at == kNone || type.fields[at].column == kNone)
        fail_option("checks", {"names no column: ", excerpt(name), formula::list_fields(type.fields)});
      type.fields[at].is_read_by_formula = true;
      return type.fields[at].column;
    };
    for (const std::string_view name : checks_.unique) unique_.push_back({.name = name, .column = column_of(name)});
    for (const std::string_view name : checks_.same) same_.push_back({.name = name, .column = column_of(name)});
    for (const auto& [name, text] : checks_.notes) notes_.push_back({.name = text, .column = column_of(name)});
  }

  Verdict apply(EditedRow& row, Fault& fault) override {
    const std::uint64_t line = row.row.position().line;
    for (Watched& watched : same_) {
      const std::string_view value = trimmed(row.cells[watched.column]);
      if (value.empty() || value == watched.first) continue;
      if (!watched.first.empty())
        return refuse(watched, value, concat({"is not ", excerpt(watched.first), ", as in the rows above"}), fault);
      watched.first = value;
    }
    const bool is_known = ++rows_ <= unique_rows_;
    if (const std::string* file = diagnostics_.file();
        file != nullptr && (files_.empty() || files_.back().name != *file))
      files_.push_back({*file, lines_.size()});
    for (const Watched& watched : unique_) {
      const PaddedView cell = row.cells[watched.column];
      const std::string_view value = trimmed(cell);
      if (value.empty() || is_known) continue;
      const auto start = static_cast<std::size_t>(value.data() - cell.data());
      const NameTable::Id id = seen_.intern({.variant = watched.column, .name = cell.slice(start, value.size())});
      if (id < lines_.size()) {
        has_repeat_ = true;
        return refuse(watched, value,
                      lines_[id] > 0 ? concat({"is in line ", lines_[id], other_file_of(id), " too"}) : "comes twice",
                      fault);
      }
      lines_.resize(id + 1, line);
      hold(value.size() + kBytesPerValue, row);
    }
    std::erase_if(notes_, [&](const Watched& note) {
      const bool is_due = std::string_view(row.cells[note.column]) == "true";
      if (is_due) diagnostics_.warn("CHECK_NOTE", line, {note.name});
      return is_due;
    });
    return Verdict::kept;
  }

  void restart() override {
    unique_rows_ = has_repeat_ ? 0 : std::max(unique_rows_, rows_);
    rows_ = 0;
    if (!std::exchange(has_repeat_, false)) return;
    seen_ = NameTable();
    lines_.clear();
    files_.clear();
    held_bytes_ = 0;
  }

 private:
  struct Watched {
    std::string_view name;
    std::size_t column = 0;
    std::string first;
  };

  struct File {
    std::string name;
    std::size_t first_id = 0;
  };

  /// Several files may fill one table.
  [[nodiscard]] std::string other_file_of(std::size_t id) const {
    const auto next = std::ranges::upper_bound(files_, id, {}, &File::first_id);
    return next == files_.end() ? "" : " of " + next[-1].name;
  }

  static Verdict refuse(const Watched& watched, std::string_view value, const std::string& cause, Fault& fault) {
    fault = {.code = "CHECK_FAILED", .cause = concat({watched.name, " ", excerpt(value), " ", cause})};
    fault.issues.push_back({std::string(watched.name), std::string(value), fault.code, fault.cause});
    return Verdict::invalid;
  }

  void hold(std::size_t bytes, const EditedRow& row) {
    held_bytes_ += bytes;
    if (held_bytes_ <= checks_.max_buffered_bytes) return;
    fail("LIMIT_BUFFERED_BYTES", row.row.position(),
         {"the values that must be unique take more than ", checks_.max_buffered_bytes, " bytes"},
         {Remedy("maxBufferedBytes", "raises the limit")});
  }

  RowChecks checks_;
  Diagnostics diagnostics_;
  std::vector<Watched> unique_;
  std::vector<Watched> same_;
  std::vector<Watched> notes_;
  NameTable seen_;
  /// By the numbers of `seen_`.
  std::vector<std::uint64_t> lines_;
  std::vector<File> files_;
  std::size_t held_bytes_ = 0;
  std::uint64_t rows_ = 0;
  /// So many rows had no value twice in an earlier pass, and are not looked up again.
  std::uint64_t unique_rows_ = 0;
  bool has_repeat_ = false;
};

/// In lower case, and without what separates its words.
std::string letters_of(std::string_view name) {
  std::string letters = folded(name);
  std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '_' || byte == '-' || byte == '.'; });
  return letters;
}

/// One letter is missing, added or wrong, or two are swapped. Short words that differ so are just other words.
bool is_slip(std::string_view typed, std::string_view meant) {
  constexpr std::size_t kShortest = 6;
  if (typed == meant) return true;
  if (meant.size() < kShortest) return false;
  while (!typed.empty() && !meant.empty() && typed.front() == meant.front()) {
    typed.remove_prefix(1);
    meant.remove_prefix(1);
  }
  while (!typed.empty() && !meant.empty() && typed.back() == meant.back()) {
    typed.remove_suffix(1);
    meant.remove_suffix(1);
  }
  if (typed.size() <= 1 && meant.size() <= 1) return true;
  return typed.size() == 2 && meant.size() == 2 && typed[0] == meant[1] && typed[1] == meant[0];
}

class HeaderCheckStage final : public RowStage {
 public:
  HeaderCheckStage(std::vector<Lookalike> lookalikes, std::vector<std::string_view> uses, Diagnostics diagnostics)
      : lookalikes_(std::move(lookalikes)), uses_(std::move(uses)), diagnostics_(diagnostics) {}

  void prepare(std::size_t /*record_type*/, RecordType& type) override {
    std::vector<std::string> known;
    known.reserve(lookalikes_.size());
    for (const Lookalike& lookalike : lookalikes_) known.push_back(letters_of(lookalike.name));
    for (const Field& field : type.fields) {
      if (!field.is_imported) continue;
      const std::string letters = letters_of(field.name);
      const bool is_listed = std::ranges::find(known, letters) != known.end();
      for (std::size_t at = 0; at < known.size(); ++at) {
        if (is_listed ? letters != known[at] : !is_slip(letters, known[at])) continue;
        const auto [name, meant] = lookalikes_[at];
        const bool is_missing = formula::find_field(type.fields, meant) == kNone;
        if ((name == meant && !is_missing) || is_used(folded(field.name))) continue;
        const auto overriding = [&](std::string_view key, Value value) {
          return Value::object({{field.heading, Value::object({{key, std::move(value)}})}});
        };
        std::vector<Remedy> remedies;
        if (is_missing) remedies.emplace_back("overrides", overriding("name", meant), "reads it as that");
        remedies.emplace_back("overrides", overriding("import", false), "leaves it out");
        diagnostics_.warn("CHECK_COLUMN_MISSPELLED", 0,
                          {"nothing reads the column ", excerpt(field.name), ", which may mean ", excerpt(meant)},
                          remedies);
        break;
      }
    }
  }

  Verdict apply(EditedRow& /*row*/, Fault& /*fault*/) override { return Verdict::kept; }

 private:
  [[nodiscard]] bool is_used(const std::string& name) const {
    return std::ranges::any_of(uses_, [&](std::string_view use) {
      const std::string text = folded(use);
      return text == name || text.contains(concat({"[", name, "]"}));
    });
  }

  std::vector<Lookalike> lookalikes_;
  std::vector<std::string_view> uses_;
  Diagnostics diagnostics_;
};

}  // namespace

std::unique_ptr<RowStage> make_row_checks(RowChecks checks, Diagnostics diagnostics) {
  return std::make_unique<RowCheckStage>(std::move(checks), diagnostics);
}

std::unique_ptr<RowStage> make_header_check(std::vector<Lookalike> lookalikes, std::vector<std::string_view> uses,
                                            Diagnostics diagnostics) {
  return std::make_unique<HeaderCheckStage>(std::move(lookalikes), std::move(uses), diagnostics);
}

}  // namespace rowtree::table
