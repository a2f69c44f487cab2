-- Whom a rejected message is about, by its own words and its chain's settings and mappers. One that
-- was mended may have a second row. `source` decides the process where none is stated.
CREATE TABLE rejected_addressee (
  rejected_id bigint NOT NULL REFERENCES rejected ON DELETE CASCADE,
  process     text COLLATE "C",
  source      text COLLATE "C",
  instance    text COLLATE "C"
);
CREATE INDEX rejected_addressee_message ON rejected_addressee (rejected_id);
CREATE INDEX rejected_addressee_instance ON rejected_addressee (instance);

-- Null until a message has its addressees, and false while they were found without its chain. Only a
-- server knows the chains, so it fills them in.
ALTER TABLE rejected ADD addressed boolean;
CREATE INDEX rejected_unaddressed ON rejected (addressed, chain) WHERE addressed IS NOT TRUE;
