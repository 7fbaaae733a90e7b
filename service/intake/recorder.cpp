#include "service/intake/recorder.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ingest/model/merge.hpp"
#include "service/intake/bounds.hpp"
#include "service/intake/digest.hpp"
#include "storage/annotation_store.hpp"
#include "storage/commit_store.hpp"
#include "storage/job_store.hpp"
#include "storage/repository_store.hpp"
#include "storage/run_store.hpp"
#include "storage/stale_store.hpp"
#include "storage/status_store.hpp"
#include "storage/workflow_store.hpp"

namespace rundown::intake {
namespace {

constexpr Tally one_added{.added = 1};
constexpr Tally one_updated{.updated = 1};

/// The latest of the known attempts that `seen` may tell of.
template <typename Record, typename Seen>
std::optional<Record> matching_attempt(const std::vector<Record>& known, const Seen& seen, Forge forge) {
  std::optional<Record> match;
  const auto lateness = [](const Record& it) { return std::tie(it.seen.attempt, it.seen.state.started_at); };
  for (const auto& record : known) {
    if (same_attempt(record.seen, seen, forge) && (!match || lateness(record) > lateness(*match))) match = record;
  }
  return match;
}

Commit commit_fact(const CommitRecord& commit) { return {std::string(commit.sha()), commit.author, commit.title}; }

/// Two pastes without a commit are taken for one only if they say the same.
std::string paste_scope(const PasteFact& paste) {
  if (!paste.commit.sha.empty()) return {};
  Digest digest;
  for (const auto& status : paste.statuses) {
    digest.add(fmt::format("{}\n{}\n{}\n{}\n{}\n", status.workflow.value_or(""), status.name, status.event,
                           word_for(status.outcome), status.duration.value_or(Seconds{-1}).count()));
  }
  return "paste " + digest.finish();
}

template <typename... Visitors>
struct Overloaded : Visitors... {
  using Visitors::operator()...;
};

}  // namespace

Recorder::Recorder(storage::Connection& db, Time now)
    : db_(db), now_(now), directory_(db, [this](const auto& from, const auto& to) { rehome(from, to); }) {}

Tally Recorder::record(const Fact& fact) {
  const Origin fresh{.first_seen_at = now_};
  return std::visit(
      Overloaded{
          [&](const Repository& it) {
            directory_.repository(it);
            return Tally{};
          },
          [&](const RunFact& it) { return record_run(directory_.repository(it.repository), it, fresh); },
          [&](const JobFact& it) { return record_job(directory_.repository(it.repository), it, fresh); },
          [&](const StatusFact& it) {
            const auto commit_id = directory_.commit(repository_id(it.repository), it.commit, {}, "statuses");
            return record_sent_status(commit_id, it.status, now_);
          },
          [&](const PasteFact& it) {
            const auto commit_id = directory_.commit(repository_id(it.repository), it.commit, {}, paste_scope(it));
            return record_pasted(commit_id, it.statuses, now_);
          },
          [&](const AnnotationsFact& it) { return record_annotations(it); },
      },
      within_bounds(fact));
}

/// Keeps the records with a fact's forge id that are of its repository. gh can leave the repository out, and GitHub's
/// ids are unique, so a record in "local" and a fact with a name meet in the named repository, whichever came first.
template <typename Record>
std::vector<Record> Recorder::claim(std::vector<Record> namesakes, RepositoryRecord& repository, Commit& commit) {
  if (!namesakes.empty() && !std::ranges::contains(namesakes, repository.id, &Record::repository_id)) {
    const auto other = storage::load_repository(db_, namesakes.front().repository_id);
    if (other.seen.name == local_repository && !reuses_ids(repository.seen.forge)) {
      if (commit.sha.empty()) commit = commit_fact(storage::find_commit(db_, namesakes.front().commit_id).value());
      return namesakes;
    }
    if (repository.seen.name == local_repository && !reuses_ids(other.seen.forge)) repository = other;
  }
  std::erase_if(namesakes, [&](const Record& it) { return it.repository_id != repository.id; });
  return namesakes;
}

Tally Recorder::record_run(RepositoryRecord repository, RunFact fact, Origin origin) {
  const auto& id = fact.run.forge_id;
  const auto known = claim(storage::runs_with_forge_id(db_, id), repository, fact.commit);
  const auto before = matching_attempt(known, fact.run, repository.seen.forge);

  auto run = before.value_or(RunRecord{.id = origin.id, .first_seen_at = origin.first_seen_at, .seen = fact.run});
  if (before && before->repository_id != repository.id) {
    if (const auto workflow = storage::find_workflow(db_, before->repository_id, before->workflow_key)) {
      if (!is_made_up(workflow->key))
        directory_.workflow_key(repository.id, {workflow->key, workflow->path, workflow->name}, run.seen);
    }
  }
  merge(run.seen, fact.run, repository.seen.forge);
  run.repository_id = repository.id;
  run.commit_id = directory_.commit(repository.id, fact.commit, id, "run " + id);
  const auto key = directory_.workflow_key(repository.id, fact.workflow, fact.run);
  const auto worth = [](const std::string& it) {
    return std::tuple(!it.empty(), !is_made_up(it), std::string_view{it});
  };
  if (worth(key) > worth(run.workflow_key)) run.workflow_key = key;
  if (run == before) return {};

  directory_.count_names(before, run);
  storage::mark_stale(db_, run.commit_id);
  if (!before) {
    storage::insert_run(db_, run);
    return one_added;
  }
  if (before->commit_id != run.commit_id) storage::mark_stale(db_, before->commit_id);
  storage::update_run(db_, run);
  return one_updated;
}

Tally Recorder::record_job(RepositoryRecord repository, JobFact fact, Origin origin) {
  const auto known = claim(storage::jobs_with_forge_id(db_, fact.job.forge_id), repository, fact.commit);
  const auto before = matching_attempt(known, fact.job, repository.seen.forge);

  auto job = before.value_or(JobRecord{.id = origin.id, .first_seen_at = origin.first_seen_at, .seen = fact.job});
  merge(job.seen, fact.job, repository.seen.forge);
  const auto& run_id = job.seen.run_forge_id;
  if (!fact.commit.sha.empty() || job.repository_id != repository.id) {
    const auto scope = run_id.empty() ? "job " + job.seen.forge_id : "run " + run_id;
    job.commit_id = directory_.commit(repository.id, fact.commit, run_id, scope);
  }
  job.repository_id = repository.id;

  if (!before) {
    storage::insert_job(db_, job);
    if (!fact.steps.empty()) storage::save_steps(db_, job.id, fact.steps);
    storage::mark_stale(db_, job.commit_id);
    return one_added;
  }
  // A sighting without a start does not say which execution its steps are of.
  const bool of_this_execution = fact.job.state.started_at || !reuses_ids(repository.seen.forge);
  bool more_steps = false;
  if (!fact.steps.empty() && of_this_execution) {
    const auto stored = storage::steps_of_job(db_, job.id);
    auto steps = stored;
    merge(steps, fact.steps);
    more_steps = steps != stored;
    if (more_steps) storage::save_steps(db_, job.id, steps);
  }
  if (job == before) return more_steps ? one_updated : Tally{};
  storage::update_job(db_, job);
  storage::mark_stale(db_, job.commit_id);
  if (before->commit_id != job.commit_id) storage::mark_stale(db_, before->commit_id);
  return one_updated;
}

Tally Recorder::record_status(Id commit_id, StatusRecord record, const Status& seen) {
  const bool is_new = record.id == 0;
  const auto before = record.seen;
  merge(record.seen, seen);
  if (!is_new && record.seen == before) return {};
  storage::save_status(db_, commit_id, record);
  storage::mark_stale(db_, commit_id);
  return is_new ? one_added : one_updated;
}

Tally Recorder::record_sent_status(Id commit_id, const Status& status, Time first_seen_at) {
  for (auto& known : storage::statuses_named(db_, commit_id, status.name)) {
    if (known.ordinal == 0 && same_job(known.seen, status)) return record_status(commit_id, std::move(known), status);
  }
  return record_status(commit_id, {.first_seen_at = first_seen_at, .seen = status}, status);
}

Tally Recorder::record_pasted(Id commit_id, std::span<const Status> statuses, Time first_seen_at) {
  using Line = std::tuple<std::optional<std::string>, std::string, std::string>;
  const auto line_of = [](const Status& status) { return Line{status.workflow, status.name, status.event}; };
  std::map<std::pair<Line, int>, StatusRecord> known;
  for (const auto& record : storage::statuses_of_commit(db_, commit_id)) {
    known[{line_of(record.seen), record.ordinal}] = record;
  }
  // A page may list equal lines in any order. Numbering those that have ended first keeps an ending on its own job.
  std::map<Line, int> equal_lines;
  std::map<const Status*, int> ordinals;
  for (const bool open : {false, true}) {
    for (const auto& status : statuses) {
      if (is_open(status.outcome) == open) ordinals[&status] = ++equal_lines[line_of(status)];
    }
  }
  Tally tally;
  for (const auto& status : statuses) {
    const int ordinal = ordinals[&status];
    const StatusRecord fresh{.first_seen_at = first_seen_at, .ordinal = ordinal, .seen = status};
    tally += record_status(commit_id, known.try_emplace({line_of(status), ordinal}, fresh).first->second, status);
  }
  return tally;
}

Tally Recorder::record_annotations(const AnnotationsFact& fact) {
  const Id owner = fact.repository.name.empty() ? 0 : repository_id(fact.repository);
  Tally tally;
  for (const auto& message : fact.messages) {
    if (storage::add_annotation(db_, owner, {fact.job_forge_id, message})) tally = one_added;
  }
  if (tally.added > 0) storage::mark_job_stale(db_, fact.job_forge_id);
  return tally;
}

/// Takes each commit out and records its facts again, so that what both repositories hold merges as usual.
void Recorder::rehome(const RepositoryRecord& from, const RepositoryRecord& to) {
  for (const auto commit_id : storage::commits_of_repository(db_, from.id)) {
    const auto commit = storage::find_commit(db_, commit_id).value();
    const auto runs = storage::runs_of_commit(db_, commit_id);
    auto statuses = storage::statuses_of_commit(db_, commit_id);
    std::vector<std::pair<JobRecord, std::vector<Step>>> jobs;
    for (const auto& job : storage::jobs_of_commit(db_, commit_id)) {
      if (job.status_id == 0) jobs.emplace_back(job, storage::steps_of_job(db_, job.id));
    }
    storage::delete_commit(db_, commit_id);

    for (const auto& run : runs) {
      const auto known = storage::find_workflow(db_, from.id, run.workflow_key).value_or(WorkflowRecord{});
      const auto workflow = is_made_up(run.workflow_key) ? Workflow{.name = run.workflow_key.substr(1)}
                                                         : Workflow{known.key, known.path, known.name};
      record_run(to, {{}, commit_fact(commit), workflow, run.seen}, {run.id, run.first_seen_at});
    }
    for (const auto& [job, steps] : jobs) {
      record_job(to, {{}, commit_fact(commit), job.seen, steps}, {job.id, job.first_seen_at});
    }
    if (statuses.empty()) continue;
    const auto new_id = directory_.commit(to.id, commit_fact(commit), {}, commit.key.substr(1));
    std::ranges::sort(statuses, {}, &StatusRecord::id);
    std::vector<Status> pasted;
    for (const auto& status : statuses) {
      if (status.ordinal == 0) {
        record_sent_status(new_id, status.seen, status.first_seen_at);
      } else {
        pasted.push_back(status.seen);
      }
    }
    record_pasted(new_id, pasted, statuses.front().first_seen_at);
  }
}

}  // namespace rundown::intake
