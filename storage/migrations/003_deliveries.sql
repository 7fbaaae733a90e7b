CREATE TABLE delivery_counts (
  repository_id {id}, -- 0 for deliveries of no known repository
  last_delivery_at BIGINT,
  deliveries BIGINT NOT NULL,
  ignored BIGINT NOT NULL,
  refused BIGINT NOT NULL
);

-- Signed deliveries that could not be read, until `rundown replay` can.
CREATE TABLE unreadable_deliveries (
  id {id},
  repository_id BIGINT NOT NULL,
  received_at BIGINT NOT NULL,
  forge BIGINT NOT NULL,
  event {text} NOT NULL,
  problem {text} NOT NULL,
  body {blob} NOT NULL
);
CREATE INDEX unreadable_deliveries_by_repository ON unreadable_deliveries (repository_id);

-- One row, which /readyz rewrites to learn whether writing works.
CREATE TABLE write_probes (
  id {id},
  probes BIGINT NOT NULL
);
INSERT INTO write_probes VALUES (1, 0);
