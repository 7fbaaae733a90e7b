-- What sync has already asked a forge. Losing any of it costs requests, never facts.

CREATE TABLE sync_states (
  repository_id {id},
  listed_from BIGINT, -- the runs created from here to listed_until are stored; 0 is the beginning
  listed_until BIGINT,
  unlisted BIGINT NOT NULL DEFAULT 0, -- how many older runs remain, on forges that list by page alone
  last_sync_at BIGINT,
  error {text} NOT NULL DEFAULT ''
);

-- What a "304 Not Modified" stands for.
CREATE TABLE sync_pages (
  repository_id BIGINT NOT NULL,
  path {text} NOT NULL,
  etag {text} NOT NULL,
  total BIGINT NOT NULL,
  newest_at BIGINT,
  PRIMARY KEY (repository_id, path)
) {clustered};

CREATE TABLE sync_errands (
  repository_id BIGINT NOT NULL,
  detail BIGINT NOT NULL, -- storage::Detail
  key {text} NOT NULL,
  attempt BIGINT NOT NULL,
  retry_at BIGINT, -- null once there is nothing more to get
  PRIMARY KEY (repository_id, detail, key)
) {clustered};
