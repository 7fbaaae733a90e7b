#pragma once

#include <string_view>
#include <vector>

#include "ingest/model/records.hpp"

namespace rundown::explain {

/// All that is stored about one commit. The rules work on a commit at a time.
struct CommitFacts {
  Forge forge = Forge::unknown;
  CommitRecord commit;
  std::vector<RunRecord> runs;
  std::vector<JobRecord> jobs;
  std::vector<StatusRecord> statuses;
  std::vector<AnnotationRecord> annotations;  ///< By job and message.
  std::vector<LogRecord> logs;
};

/// What the rules may ask about the rest of the repository. Whoever answers must explain the commit again when an
/// answer changes.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  /// The workflow of a key. A made-up key gives the forge's workflow of that name, if there is exactly one.
  virtual const WorkflowRecord& workflow(std::string_view key) = 0;

  /// Of the same workflow and lineage, oldest first.
  virtual std::vector<Neighbour> runs_created_between(const RunRecord& run, Time from, Time to) = 0;

  virtual bool is_label_served(std::string_view label) = 0;

  /// The two latest executions before `job` that share its workflow, name and `limit`, newest first.
  virtual std::vector<Precedent> jobs_at_limit_before(const JobRecord& job) = 0;
};

}  // namespace rundown::explain
