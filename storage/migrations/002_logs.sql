CREATE TABLE logs (
  id {id},
  job_forge_id {text} NOT NULL,
  repository_id BIGINT NOT NULL, -- 0 if the source named none
  state BIGINT NOT NULL, -- 0 while its chunks are being written, 1 stored, 2 gone from the forge
  stored_at BIGINT NOT NULL,
  began_at BIGINT, -- of its first line; tells the attempts apart where a re-run keeps the job's id
  digest {text} NOT NULL DEFAULT '',
  lines BIGINT NOT NULL DEFAULT 0,
  -- derived
  headline {text} NOT NULL DEFAULT '',
  headline_line BIGINT NOT NULL DEFAULT 0,
  category {text} NOT NULL DEFAULT '',
  fingerprint {text} NOT NULL DEFAULT '',
  details {text} NOT NULL DEFAULT '' -- the rest of the summary, as JSON
);
CREATE INDEX logs_by_job ON logs (job_forge_id);

-- Whole lines, masked and free of control sequences, as one zstd frame.
CREATE TABLE log_chunks (
  log_id BIGINT NOT NULL,
  first_line BIGINT NOT NULL,
  compressed {blob} NOT NULL,
  PRIMARY KEY (log_id, first_line)
);
