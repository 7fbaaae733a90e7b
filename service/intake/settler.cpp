#include "service/intake/settler.hpp"

#include <map>
#include <set>

#include "service/explain/explain.hpp"
#include "service/explain/inference.hpp"
#include "storage/annotation_store.hpp"
#include "storage/commit_store.hpp"
#include "storage/job_store.hpp"
#include "storage/log_store.hpp"
#include "storage/repository_store.hpp"
#include "storage/run_store.hpp"
#include "storage/stale_store.hpp"
#include "storage/status_store.hpp"
#include "storage/workflow_store.hpp"

namespace rundown::intake {
namespace {

/// One repository as the rules see it, for the length of a transaction.
class StoredSurroundings final : public explain::Surroundings {
 public:
  StoredSurroundings(storage::Connection& db, Id repository_id)
      : db_(db), repository_(storage::load_repository(db, repository_id)) {}

  [[nodiscard]] Forge forge() const { return repository_.seen.forge; }

  const WorkflowRecord& workflow(std::string_view key) override {
    const auto [entry, is_new] = workflows_.try_emplace(std::string(key));
    if (is_new) entry->second = resolve(entry->first);
    return entry->second;
  }

  std::vector<Neighbour> runs_created_between(const RunRecord& run, Time from, Time to) override {
    return storage::runs_created_between(db_, run.derived, from, to);
  }

  bool is_label_served(std::string_view label) override { return storage::is_label_served(db_, repository_.id, label); }

  std::vector<Precedent> jobs_at_limit_before(const JobRecord& job) override {
    return storage::jobs_at_limit_before(db_, job);
  }

  /// True the first time ever.
  bool note_served(const std::string& label) {
    return served_.insert(label).second && storage::note_label_served(db_, repository_.id, label);
  }

 private:
  WorkflowRecord resolve(const std::string& key) {
    auto own = storage::find_workflow(db_, repository_.id, key);
    if (!own) {
      // Made even if a namesake is found: it tells the Directory that something depends on this name.
      own = WorkflowRecord{
          .repository_id = repository_.id, .key = key, .shown_name = key.substr(is_made_up(key) ? 1 : 0)};
      storage::save_workflow(db_, *own);
    }
    if (!is_made_up(key)) return *own;
    auto namesakes = storage::workflows_shown_as(db_, repository_.id, own->shown_name);
    std::erase_if(namesakes, [](const WorkflowRecord& it) { return is_made_up(it.key); });
    return namesakes.size() == 1 ? namesakes.front() : *own;
  }

  storage::Connection& db_;
  RepositoryRecord repository_;
  std::map<std::string, WorkflowRecord> workflows_;
  std::set<std::string> served_;
};

class Settler {
 public:
  explicit Settler(storage::Connection& db) : db_(db) {}

  void settle(std::span<const Id> commit_ids) {
    revisit(commit_ids);
    while (!pending_.empty()) settle_one(pending_.extract(pending_.begin()).value());
  }

 private:
  void revisit(std::span<const Id> commit_ids) { pending_.insert(commit_ids.begin(), commit_ids.end()); }

  void settle_one(Id commit_id) {
    storage::clear_stale(db_, commit_id);
    const auto commit = storage::find_commit(db_, commit_id);
    if (!commit) return;
    auto& surroundings = surroundings_.try_emplace(commit->repository_id, db_, commit->repository_id).first->second;
    const auto before = load(*commit, surroundings.forge());
    note_served_labels(before, surroundings);

    auto after = before;
    const auto [renumbered, results] = explain::explain_commit(after, surroundings);
    save_runs(before, after);
    save_jobs(before, after, renumbered);
    storage::replace_results(db_, commit_id, results);
    if (after.commit != before.commit) storage::save_derived(db_, after.commit);
  }

  explain::CommitFacts load(const CommitRecord& commit, Forge forge) {
    explain::CommitFacts facts{.forge = forge,
                               .commit = commit,
                               .runs = storage::runs_of_commit(db_, commit.id),
                               .jobs = storage::jobs_of_commit(db_, commit.id),
                               .statuses = storage::statuses_of_commit(db_, commit.id)};
    if (!facts.jobs.empty()) {
      facts.annotations = storage::annotations_of_commit(db_, commit.id);
      facts.logs = storage::logs_of_commit(db_, commit.id);
    }
    return facts;
  }

  void note_served_labels(const explain::CommitFacts& facts, StoredSurroundings& surroundings) {
    for (const auto& job : facts.jobs) {
      if (job.seen.ran != true) continue;
      for (const auto& label : job.seen.labels) {
        if (surroundings.note_served(label)) revisit(storage::commits_without_runner(db_, job.repository_id));
      }
    }
  }

  void save_runs(const explain::CommitFacts& before, const explain::CommitFacts& after) {
    const auto as_neighbour = [](const RunRecord::Derived& it) {
      return std::tie(it.workflow_id, it.lineage, it.created_at, it.attempt);
    };
    std::vector<const RunRecord::Derived*> moved;
    for (std::size_t index = 0; index < after.runs.size(); ++index) {
      const auto& was = before.runs[index].derived;
      const auto& is = after.runs[index].derived;
      if (was != is) storage::save_derived(db_, after.runs[index]);
      if (as_neighbour(was) != as_neighbour(is)) moved.insert(moved.end(), {&was, &is});
    }
    const auto [lead, lag] = explain::superseding_window(after.forge);
    for (const auto* run : moved) {
      if (!run->created_at || run->lineage.empty()) continue;
      revisit(storage::commits_cancelled_between(db_, *run, *run->created_at - lag, *run->created_at + lead));
    }
  }

  void save_jobs(const explain::CommitFacts& before, explain::CommitFacts& after,
                 std::span<const explain::Renumbering> renumbered) {
    std::map<Id, std::vector<Step>> moved_steps;
    for (const auto& [from, to] : renumbered) {
      const auto moved_before = moved_steps.extract(from);
      moved_steps[to] = moved_before ? moved_before.mapped() : storage::steps_of_job(db_, from);
    }
    std::map<Id, const JobRecord*> stored;
    for (const auto& job : before.jobs) stored[job.id] = &job;

    std::vector<const JobRecord*> precedents;
    for (auto& job : after.jobs) {
      const auto entry = stored.extract(job.id);
      const auto* was = entry ? entry.mapped() : nullptr;
      if (was == nullptr) {
        storage::insert_job(db_, job);
      } else if (was->seen != job.seen || was->status_id != job.status_id) {
        storage::update_job(db_, job);
      }
      if (was != nullptr && was->derived == job.derived) continue;
      storage::save_derived(db_, job);
      if (was != nullptr && was->derived.limit) precedents.push_back(was);
      if (job.derived.limit) precedents.push_back(&job);
    }
    for (const auto& [id, job] : stored) storage::delete_job(db_, id);
    for (const auto& [id, steps] : moved_steps) storage::save_steps(db_, id, steps);
    // Only now, because the later job may be on this very commit.
    for (const auto* job : precedents) revisit(storage::commits_at_limit_after(db_, *job));
  }

  storage::Connection& db_;
  std::set<Id> pending_;
  std::map<Id, StoredSurroundings> surroundings_;
};

}  // namespace

void settle_commits(storage::Connection& db, std::span<const Id> commit_ids) { Settler(db).settle(commit_ids); }

}  // namespace rundown::intake
