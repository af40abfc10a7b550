// The records of XML and JSON documents as one table, or as several.
#pragma once

#include <memory>

#include "pipeline/formats.h"

namespace rowtree {

/// Several tables are those that `tables` lists or, if that is "all", the documents' related tables.
std::unique_ptr<table::TreeReader> open_tree_tables(const Reading& reading);
/// The one table of one document, for a job that makes no sweep of its own for the outline.
std::unique_ptr<table::RowSource> open_tree_rows(const Reading& reading);

}  // namespace rowtree
