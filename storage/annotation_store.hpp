#pragma once

#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

/// False if the job has that message already. With a `repository_id` of 0 it goes to any job with the forge id.
bool add_annotation(Connection& db, Id repository_id, const AnnotationRecord& annotation);

/// Of the commit's jobs, by job and message.
[[nodiscard]] std::vector<AnnotationRecord> annotations_of_commit(Connection& db, Id commit_id);

}  // namespace rundown::storage
