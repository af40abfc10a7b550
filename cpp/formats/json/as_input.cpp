#include "jobs/xml/tree_tables.h"
#include "pipeline/formats.h"

namespace rowtree::json {
namespace {

const ReaderKind kKind{{.name = "json", .open_rows = open_tree_rows, .open_trees = open_tree_tables}};

}  // namespace
}  // namespace rowtree::json
