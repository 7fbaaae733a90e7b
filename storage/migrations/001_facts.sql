-- Columns under "derived" are worked out from the rest by service/explain, and can be rebuilt.
-- Enums are the numbers of ingest/model: outcome 2 is success, 3 failure and 4 cancelled; cause 3 is timeout
-- and 4 no_runner.

CREATE TABLE repositories (
  id {id},
  forge BIGINT NOT NULL,
  host {text} NOT NULL,
  forge_id {text} NOT NULL,
  name {text} NOT NULL,
  default_branch {text} NOT NULL,
  seen_at BIGINT
);
CREATE INDEX repositories_by_forge_id ON repositories (forge_id);

-- Every name that a repository has had, in lower case: jobs and pastes give no id.
CREATE TABLE repository_names (
  name {text} NOT NULL,
  repository_id BIGINT NOT NULL,
  PRIMARY KEY (name, repository_id)
) {clustered};

CREATE TABLE workflows (
  id {id},
  repository_id BIGINT NOT NULL,
  key {text} NOT NULL, -- the forge's, or '~' and the name where only that is known
  path {text} NOT NULL,
  name {text} NOT NULL,
  named_at BIGINT,
  named_runs BIGINT NOT NULL, -- the sum of its workflow_run_names
  -- derived
  shown_name {text} NOT NULL,
  UNIQUE (repository_id, key)
);
CREATE INDEX workflows_by_name ON workflows (repository_id, shown_name);

CREATE TABLE workflow_run_names (
  workflow_id BIGINT NOT NULL,
  name {text} NOT NULL,
  runs BIGINT NOT NULL,
  PRIMARY KEY (workflow_id, name)
) {clustered};
CREATE INDEX workflow_run_names_by_use ON workflow_run_names (workflow_id, runs);

CREATE TABLE commits (
  id {id},
  repository_id BIGINT NOT NULL,
  key {text} NOT NULL, -- the SHA, or '~' and the run or paste that gave none
  author {text} NOT NULL,
  title {text} NOT NULL,
  -- derived
  dated_at BIGINT, -- null while it holds nothing
  branch {text} NOT NULL DEFAULT '',
  verdict BIGINT,
  missing BIGINT NOT NULL DEFAULT 0,
  UNIQUE (key, repository_id)
);
CREATE INDEX commits_by_date ON commits (dated_at, key, repository_id);

CREATE TABLE stale_commits (commit_id {id});

-- The version of the rules behind all derived columns.
CREATE TABLE rules (version {id});

-- For runs and jobs whose source gives no SHA.
CREATE TABLE run_commits (
  run_forge_id {text} NOT NULL,
  repository_id BIGINT NOT NULL,
  commit_id BIGINT NOT NULL,
  PRIMARY KEY (run_forge_id, repository_id)
) {clustered};

CREATE TABLE runs (
  id {id},
  repository_id BIGINT NOT NULL,
  commit_id BIGINT NOT NULL,
  first_seen_at BIGINT NOT NULL,
  workflow_key {text} NOT NULL,
  forge_id {text} NOT NULL,
  seen_attempt BIGINT NOT NULL,
  name {text} NOT NULL,
  event {text} NOT NULL,
  branch {text} NOT NULL,
  fork {text} NOT NULL,
  actor {text} NOT NULL,
  url {text} NOT NULL,
  pull_requests {text} NOT NULL, -- ',4,17,'
  seen_created_at BIGINT,
  seen_outcome BIGINT NOT NULL,
  forge_outcome {text} NOT NULL,
  fidelity BIGINT NOT NULL,
  started_at BIGINT,
  seen_completed_at BIGINT,
  -- derived
  standing BIGINT NOT NULL DEFAULT 0,
  attempt BIGINT NOT NULL DEFAULT 0,
  workflow_id BIGINT NOT NULL DEFAULT 0,
  outcome BIGINT NOT NULL DEFAULT 0,
  dated_at BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT,
  completed_at BIGINT,
  run_seconds BIGINT,
  jobs BIGINT NOT NULL DEFAULT 0,
  lineage {text} NOT NULL DEFAULT '',
  cancelled_from BIGINT,
  cancelled_until BIGINT,
  cause BIGINT,
  certainty BIGINT,
  evidence {text} NOT NULL DEFAULT '',
  superseded_by BIGINT NOT NULL DEFAULT 0,
  concurrency_group {text} NOT NULL DEFAULT '',
  hides_failure BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_forge_id ON runs (forge_id);
CREATE INDEX runs_by_commit ON runs (commit_id);
CREATE INDEX runs_by_workflow ON runs (workflow_id, dated_at);
CREATE INDEX runs_by_date ON runs (dated_at, standing, repository_id, workflow_id, commit_id, outcome, run_seconds);
CREATE INDEX runs_cancelled
  ON runs (dated_at, standing, repository_id, workflow_id, commit_id, cause, jobs, run_seconds, completed_at, outcome)
  WHERE outcome = 4;
CREATE INDEX runs_by_cancelling ON runs (workflow_id, cancelled_until) WHERE cancelled_until IS NOT NULL;

CREATE TABLE jobs (
  id {id},
  repository_id BIGINT NOT NULL,
  commit_id BIGINT NOT NULL,
  first_seen_at BIGINT NOT NULL,
  status_id BIGINT NOT NULL, -- 0 for a job with a forge_id; else the status that it is made from
  forge_id {text} NOT NULL,
  run_forge_id {text} NOT NULL,
  seen_attempt BIGINT NOT NULL,
  name {text} NOT NULL,
  seen_workflow {text} NOT NULL,
  seen_event {text} NOT NULL,
  seen_branch {text} NOT NULL,
  url {text} NOT NULL,
  labels {text} NOT NULL, -- one a line
  created_at BIGINT,
  seen_outcome BIGINT NOT NULL,
  forge_outcome {text} NOT NULL,
  fidelity BIGINT NOT NULL,
  started_at BIGINT,
  completed_at BIGINT,
  ran BIGINT,
  seen_seconds BIGINT,
  -- derived
  standing BIGINT NOT NULL DEFAULT 0,
  attempt BIGINT NOT NULL DEFAULT 0,
  run_id BIGINT NOT NULL DEFAULT 0,
  workflow_id BIGINT NOT NULL DEFAULT 0,
  event {text} NOT NULL DEFAULT '',
  branch {text} NOT NULL DEFAULT '',
  outcome BIGINT NOT NULL DEFAULT 0,
  dated_at BIGINT NOT NULL DEFAULT 0,
  never_started BIGINT NOT NULL DEFAULT 0,
  queue_seconds BIGINT,
  run_seconds BIGINT,
  cause BIGINT,
  certainty BIGINT,
  evidence {text} NOT NULL DEFAULT '',
  superseded_by BIGINT NOT NULL DEFAULT 0,
  concurrency_group {text} NOT NULL DEFAULT '',
  limit_seconds BIGINT,
  failure_reason {text} NOT NULL DEFAULT '',
  failure_evidence {text} NOT NULL DEFAULT '',
  flaky BIGINT NOT NULL DEFAULT 0,
  log_id BIGINT NOT NULL DEFAULT 0,
  fingerprint {text} NOT NULL DEFAULT ''
);
CREATE INDEX jobs_by_forge_id ON jobs (forge_id);
CREATE INDEX jobs_by_commit ON jobs (commit_id);
-- Reports read these indexes alone, never the table. The partial ones leave out most rows, so they cost little.
CREATE INDEX jobs_by_date ON jobs (dated_at, standing, repository_id, workflow_id, outcome, queue_seconds, labels)
  WHERE standing > 0;
CREATE INDEX jobs_cancelled
  ON jobs (dated_at, standing, repository_id, workflow_id, commit_id, cause, never_started, run_seconds, labels,
           completed_at, run_id, outcome)
  WHERE outcome = 4;
CREATE INDEX jobs_without_run ON jobs (dated_at) WHERE run_id = 0 AND standing > 0;
CREATE INDEX jobs_without_runner ON jobs (repository_id) WHERE cause = 4;
CREATE INDEX jobs_at_limit ON jobs (workflow_id, name, limit_seconds, dated_at) WHERE limit_seconds IS NOT NULL;
CREATE INDEX jobs_timed_out ON jobs (workflow_id, name, dated_at, limit_seconds, repository_id, cause) WHERE cause = 3;
CREATE INDEX jobs_flaky ON jobs (dated_at) WHERE flaky = 1;
CREATE INDEX jobs_with_reason ON jobs (dated_at) WHERE failure_reason <> '';
CREATE INDEX jobs_with_log ON jobs (dated_at) WHERE log_id > 0;
CREATE INDEX jobs_with_passing_log ON jobs (workflow_id, name, dated_at) WHERE log_id > 0 AND outcome = 2;
CREATE INDEX jobs_by_fingerprint ON jobs (fingerprint, dated_at) WHERE fingerprint <> '';

-- Apart from jobs, which are read far more often. One step a line: number, outcome, start, end and name, with tabs.
CREATE TABLE job_steps (
  job_id {id},
  steps {text} NOT NULL
);

CREATE TABLE statuses (
  id {id},
  commit_id BIGINT NOT NULL,
  first_seen_at BIGINT NOT NULL,
  ordinal BIGINT NOT NULL, -- from 1 among the equal lines of a paste; 0 if a forge sent it
  workflow {text},
  name {text} NOT NULL,
  event {text} NOT NULL,
  outcome BIGINT NOT NULL,
  forge_outcome {text} NOT NULL,
  seconds BIGINT,
  url {text} NOT NULL,
  reported_at BIGINT
);
CREATE INDEX statuses_by_commit ON statuses (commit_id, name);

CREATE TABLE annotations (
  id {id},
  job_forge_id {text} NOT NULL,
  repository_id BIGINT NOT NULL, -- 0 if the source named none
  message {text} NOT NULL
);
CREATE INDEX annotations_by_job ON annotations (job_forge_id);

-- Derived: what each workflow, for each event, says about a commit.
CREATE TABLE results (
  commit_id BIGINT NOT NULL,
  position BIGINT NOT NULL,
  workflow_id BIGINT NOT NULL,
  name {text} NOT NULL, -- of an outside service
  event {text} NOT NULL,
  branch {text} NOT NULL,
  dated_at BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  outcome BIGINT NOT NULL,
  decides BIGINT NOT NULL,
  missing BIGINT NOT NULL,
  retried BIGINT NOT NULL,
  PRIMARY KEY (commit_id, position)
) {clustered};
CREATE INDEX results_by_branch ON results (workflow_id, branch, dated_at) WHERE decides = 1;

-- Derived: the labels on which some job has run.
CREATE TABLE served_labels (
  repository_id BIGINT NOT NULL,
  label {text} NOT NULL,
  PRIMARY KEY (repository_id, label)
) {clustered};
