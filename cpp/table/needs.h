// What a job asks of the table reader beyond the user's options.
#pragma once

namespace rowtree::table {

struct Needs {
  /// Sample text fields too, so that their `spelling` serves a caller that reads them as numbers or dates.
  bool spellings = false;
  /// A number that a JavaScript number would round makes its row invalid.
  bool doubles = false;
  /// For inspection: every field is sampled, stored fields and record types are adapted to the file instead of being
  /// enforced, and the records end after the first rows.
  bool inspection = false;
};

}  // namespace rowtree::table
