#include "to_xml/mapped/run/damaged_documents.h"

namespace rowtree::mapped {
namespace {

std::string name_of(const DamagedDocuments::Damage& damage) {
  return damage.id.empty() ? "the document" : concat({"the document ", excerpt(damage.id)});
}

}  // namespace

void DamagedDocuments::add(Damage damage) {
  constexpr std::size_t kEntryBytes = 128;
  const auto [entry, is_new] = numbers_.try_emplace(damage.id, static_cast<std::uint32_t>(damages_.size()));
  if (is_new) {
    if (!lease_.resize(lease_.bytes() + kEntryBytes + 2 * damage.id.size() + damage.cause.size())) {
      lease_.refuse({.line = damage.line}, {"the ids of the documents that have faults"});
    }
    damages_.push_back(std::move(damage));
  }
  ++damages_[entry->second].rows;
}

const DamagedDocuments::Damage* DamagedDocuments::find(std::string_view id) const {
  const auto entry = numbers_.find(id);
  return entry != numbers_.end() ? &damages_[entry->second] : nullptr;
}

Fault DamagedDocuments::fault_of(const Damage& damage) {
  return {.code = "GENERATE_DOCUMENT_REJECTED",
          .cause =
              concat({name_of(damage), " is rejected for a fault on line ", damage.line,
                      damage.file.empty() ? "" : " of ", damage.file, damage.cause.empty() ? "" : ": ", damage.cause})};
}

void DamagedDocuments::warn_of_each(bool rejects_whole, Diagnostics diagnostics) const {
  for (const Damage& damage : damages_) {
    const Position place{.line = damage.line};
    Error warning = rejects_whole ? make_error("GENERATE_DOCUMENT_REJECTED", place,
                                               {name_of(damage), " is not written, as ",
                                                damage.cause.empty() ? "this row is invalid" : damage.cause})
                                  : make_error("GENERATE_DOCUMENT_SHORT", place,
                                               {name_of(damage), " lost ", counted(damage.rows, "invalid row"),
                                                ", which its totals lack too"},
                                               {Remedy("rejectWhole", true, "leaves out the whole document")});
    warning.file = damage.file;
    diagnostics.warn(warning);
  }
}

}  // namespace rowtree::mapped
