#include "storage/annotation_store.hpp"

namespace rundown::storage {

bool add_annotation(Connection& db, Id repository_id, const AnnotationRecord& annotation) {
  const auto& [job_forge_id, message] = annotation;
  if (db.scalar<Id>("SELECT id FROM annotations WHERE job_forge_id = ? AND repository_id = ? AND message = ?",
                    {job_forge_id, repository_id, message})) {
    return false;
  }
  db.execute("INSERT INTO annotations VALUES (?, ?, ?, ?)",
             {db.next_id("annotations"), job_forge_id, repository_id, message});
  return true;
}

std::vector<AnnotationRecord> annotations_of_commit(Connection& db, Id commit_id) {
  std::vector<AnnotationRecord> found;
  db.query(
      "SELECT job_forge_id, message FROM jobs JOIN annotations ON job_forge_id = forge_id "
      "WHERE commit_id = ? AND annotations.repository_id IN (0, jobs.repository_id) ORDER BY job_forge_id, message",
      {commit_id}, [&](const Row& row) {
        auto& [job_forge_id, message] = found.emplace_back();
        row.read(job_forge_id, message);
      });
  return found;
}

}  // namespace rundown::storage
