#pragma once

#include "table/row_source.h"

namespace rowtree::csv {

using table::Read;
using table::Row;

}  // namespace rowtree::csv
