-- Whether each default branch was red when last looked at.
CREATE TABLE notified_branches (
  key {text} NOT NULL,
  is_red BIGINT NOT NULL,
  PRIMARY KEY (key)
) {clustered};

-- Every event that has been noticed, so that none is told twice.
CREATE TABLE notifications (
  id {id},
  subject {text} NOT NULL,
  began_at BIGINT NOT NULL,
  ended_at BIGINT NOT NULL,
  message {text} NOT NULL, -- empty for an event that is not worth telling
  unsent BIGINT NOT NULL
);
CREATE INDEX notifications_by_subject ON notifications (subject, ended_at);
CREATE INDEX notifications_unsent ON notifications (id) WHERE unsent = 1;
