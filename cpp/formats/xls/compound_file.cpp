#include "formats/xls/compound_file.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "formats/sheet/book.h"

namespace rowtree::xls {
namespace {

// Offsets in the header.
constexpr std::size_t kSectorShift = 30;
constexpr std::size_t kLinkSectorCount = 44;
constexpr std::size_t kFirstDirectorySector = 48;
constexpr std::size_t kFirstSmallLinkSector = 60;
constexpr std::size_t kFirstListSector = 68;
constexpr std::size_t kLinkSectorList = 76;
constexpr std::size_t kHeaderBytes = 512;

// Offsets in an entry of the directory.
constexpr std::size_t kNameBytes = 64;
constexpr std::size_t kLeftSibling = 68;
constexpr std::size_t kRightSibling = 72;
constexpr std::size_t kChild = 76;
constexpr std::size_t kFirstSector = 116;
constexpr std::size_t kSize = 120;
constexpr std::size_t kEntryBytes = 128;

/// A shorter stream lies in small sectors, inside the root's stream.
constexpr std::size_t kShortestLargeStream = 4096;
constexpr std::size_t kSmallSectorBytes = 64;
/// From here on, a link is a mark, such as that of a chain's end.
constexpr std::uint32_t kFirstMark = 0xFFFF'FFFB;

[[noreturn]] void fail_cut() { sheet::fail_damaged({"it is cut short, or its sectors do not fit together"}); }

std::uint32_t number_at(std::string_view bytes, std::uint64_t at) {
  if (at + 4 > bytes.size()) fail_cut();
  std::uint32_t number = 0;
  for (std::size_t byte = 4; byte > 0; --byte)
    number = number << 8U | static_cast<unsigned char>(bytes[static_cast<std::size_t>(at) + byte - 1]);
  return number;
}

/// The low bytes of its UTF-16, which is enough to tell the names that matter.
std::string name_of(std::string_view entry) {
  std::string name;
  for (std::size_t at = 0; at < kNameBytes && entry[at] != '\0'; at += 2) name += to_lower(entry[at]);
  return name;
}

}  // namespace

std::string_view CompoundFile::Sectors::at(std::uint32_t number) const {
  if (std::uint64_t{number} * size >= bytes.size()) fail_cut();
  return bytes.substr(number * size, size);
}

std::string CompoundFile::Sectors::chain(std::uint32_t first, std::size_t most_bytes) const {
  std::string content;
  content.reserve(most_bytes <= bytes.size() ? most_bytes : 0);
  for (std::uint32_t number = first; number < kFirstMark && content.size() < most_bytes;
       number = number_at(links, std::uint64_t{number} * 4)) {
    content += at(number).substr(0, most_bytes - content.size());
    // Only a chain that runs in a circle is longer than the file.
    if (content.size() > bytes.size()) fail_cut();
  }
  return content;
}

CompoundFile::CompoundFile(std::string_view file) : header_(file.substr(0, kHeaderBytes)) {
  const std::uint32_t shift = number_at(header_, kSectorShift) & 0xFFFFU;
  if ((shift != 9 && shift != 12) || file.size() <= std::size_t{1} << shift) fail_cut();
  sectors_.size = std::size_t{1} << shift;
  sectors_.bytes = file.substr(sectors_.size);

  // The links' own sectors are listed in the header, and then in further sectors that each end in a link to the next.
  std::string_view list = header_.substr(kLinkSectorList);
  std::uint32_t next_list = number_at(header_, kFirstListSector);
  for (std::uint32_t left = number_at(header_, kLinkSectorCount); left > 0 && sectors_.links.size() < file.size();
       --left) {
    if (list.empty()) {
      list = sectors_.at(next_list);
      next_list = number_at(list, sectors_.size - 4);
      list.remove_suffix(4);
    }
    if (number_at(list, 0) >= kFirstMark) break;
    sectors_.links += sectors_.at(number_at(list, 0));
    list.remove_prefix(4);
  }
  directory_ = sectors_.chain(number_at(header_, kFirstDirectorySector));
}

std::optional<std::string> CompoundFile::stream(std::string_view name) const {
  // Only the root's own entries count, since a document may have a workbook embedded in it.
  std::vector<bool> is_seen(directory_.size() / kEntryBytes);
  for (std::vector<std::uint32_t> waiting{number_at(directory_, kChild)}; !waiting.empty();) {
    const std::uint32_t number = waiting.back();
    waiting.pop_back();
    if (number >= is_seen.size() || is_seen[number]) continue;
    is_seen[number] = true;
    const std::string_view entry = std::string_view(directory_).substr(number * kEntryBytes, kEntryBytes);
    waiting.insert(waiting.end(), {number_at(entry, kLeftSibling), number_at(entry, kRightSibling)});
    if (name_of(entry) != name) continue;

    const std::size_t size = number_at(entry, kSize);
    if (size >= kShortestLargeStream) return sectors_.chain(number_at(entry, kFirstSector), size);
    const std::string small_bytes = sectors_.chain(number_at(directory_, kFirstSector));
    const Sectors small{small_bytes, kSmallSectorBytes, sectors_.chain(number_at(header_, kFirstSmallLinkSector))};
    return small.chain(number_at(entry, kFirstSector), size);
  }
  return {};
}

}  // namespace rowtree::xls
