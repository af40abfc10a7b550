// The parts of the records in which rows and instances are held.
#pragma once

#include <cstdint>
#include <utility>

#include "base/buffer.h"
#include "pipeline/row.h"
#include "values/types.h"

namespace rowtree::mapped {

/// Of a typed field's value.
constexpr table::CellType canonical_type_of(table::Type type) {
  return table::is_number(type)   ? table::CellType::number
         : table::is_moment(type) ? table::CellType::moment
                                  : table::CellType::boolean;
}

/// Seven bits to a byte, since most sizes are small and there may be millions.
inline void append_size(Buffer& out, std::uint64_t size) {
  constexpr unsigned kMore = 0x80;
  for (; size >= kMore; size >>= 7U) out.push(static_cast<char>(size | kMore));
  out.push(static_cast<char>(size));
}

inline std::uint64_t take_size(const char*& at) {
  std::uint64_t size = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*at++);
    size |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return size;
  }
}

inline void append_sized(Buffer& out, PaddedView text) {
  append_size(out, text.size());
  out.append(text);
}

inline PaddedView take_sized(const char*& at) {
  const auto size = static_cast<std::size_t>(take_size(at));
  return PaddedView(std::exchange(at, at + size), size);
}

}  // namespace rowtree::mapped
