// xmlToCsv, xmlToTables and the flat objects of readXml: the records of XML files as one table, or as several.
#pragma once

#include <memory>

#include "jobs/job.h"
#include "jobs/xml/xml_table.h"

namespace rowtree {

/// Several tables are those of `tables` or, without that option, the document's related tables.
std::unique_ptr<Job> make_xml_to_tables(const Value& options, Ports& ports, XmlTable::Factory make_table,
                                        bool is_several);

}  // namespace rowtree
