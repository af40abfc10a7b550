// What all the formulas of a run share: its params, its moment, letter case and the order of texts.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/host.h"
#include "base/value.h"

namespace rowtree::formula {

struct Settings {
  /// An object of texts.
  Value params;
  /// ISO 8601, or empty for the host's clock.
  std::string now;
  /// An offset or an IANA name, or empty for the machine's zone.
  std::string time_zone;
  /// The table's own, by which a param or a quoted date is read too.
  std::string date_format;
  /// The language by which text is ordered, or empty for none in particular.
  std::string locale;
};

class Environment {
 public:
  Environment(Settings settings, Host& host);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// On the clock of the time zone, with its offset.
  std::string now();
  /// Of two texts that are not equal but for their letter case. Never 0.
  int collate(std::string_view left, std::string_view right);
  void append_cased(Buffer& out, std::string_view text, bool to_upper);

 private:
  struct Cased {
    /// Twice the character, plus 1 for upper case.
    std::uint32_t key = 0;
    std::string text;
  };

  Settings settings_;
  Host* host_;
  /// The host's answers, by key modulo the size.
  std::array<Cased, 256> cased_;
};

}  // namespace rowtree::formula
