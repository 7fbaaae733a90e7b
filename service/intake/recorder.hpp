#pragma once

#include "service/intake/directory.hpp"
#include "service/intake/intake.hpp"

namespace rundown::intake {

/// Merges facts into the stored records. Like its Directory, it lives for a transaction at most.
class Recorder final : public Writing {
 public:
  Recorder(storage::Connection& db, Time now);

  Tally record(const Fact& fact) override;
  Id repository_id(const Repository& repository) override { return directory_.repository(repository).id; }
  storage::Connection& connection() override { return db_; }

 private:
  /// What a new record starts with. One that moves between repositories keeps its own.
  struct Origin {
    Id id = 0;
    Time first_seen_at;
  };

  Tally record_run(RepositoryRecord repository, RunFact fact, Origin origin);
  Tally record_job(RepositoryRecord repository, JobFact fact, Origin origin);
  Tally record_sent_status(Id commit_id, const Status& status, Time first_seen_at);
  Tally record_pasted(Id commit_id, std::span<const Status> statuses, Time first_seen_at);
  Tally record_status(Id commit_id, StatusRecord record, const Status& seen);
  Tally record_annotations(const AnnotationsFact& fact);

  template <typename Record>
  std::vector<Record> claim(std::vector<Record> namesakes, RepositoryRecord& repository, Commit& commit);

  void rehome(const RepositoryRecord& from, const RepositoryRecord& to);

  storage::Connection& db_;
  Time now_;
  Directory directory_;
};

}  // namespace rundown::intake
