#include "base/error.h"

namespace rowtree {

void fail(const char* code, const Position& position, Pieces message) {
  throw Error{.code = code, .message = concat(message), .position = position, .file = {}};
}

}  // namespace rowtree
