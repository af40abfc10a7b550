#include "jobs/xml/tree_tables.h"
#include "pipeline/formats.h"

namespace rowtree::xml {
namespace {

const ReaderKind kKind{{.name = "xml", .open_rows = open_tree_rows, .open_trees = open_tree_tables}};

}  // namespace
}  // namespace rowtree::xml
