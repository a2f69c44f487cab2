-- BPMN files, each once for a process. They name their process, since an engine's definitions
-- arrive before its first instance does, and wait for that.
CREATE TABLE diagram_file (
  process       text COLLATE "C" NOT NULL,
  digest        text COLLATE "C" NOT NULL,
  content       bytea NOT NULL,
  -- The IDs and names of the processes in it, so that a list of versions parses no file.
  process_ids   text[] NOT NULL,
  process_names text[] NOT NULL,
  PRIMARY KEY (process, digest)
);

-- One of the processes in a file, as someone has uploaded it or an engine has sent it. A row never
-- changes. Of two with the same `definition`, the later one holds.
CREATE TABLE diagram (
  id             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  process        text COLLATE "C" NOT NULL,
  digest         text COLLATE "C" NOT NULL,
  bpmn_process   text NOT NULL,
  title          text NOT NULL,
  -- The engine's ID and version of it; empty and 0 for an upload.
  definition     text COLLATE "C" NOT NULL,
  engine_version integer NOT NULL,
  FOREIGN KEY (process, digest) REFERENCES diagram_file ON DELETE CASCADE
);
CREATE INDEX diagram_definition ON diagram (process, definition);

-- The rows of `diagram` that a version's instances are checked against: an upload, or else the
-- engine's definitions, oldest first. A version may now have no `model`.
ALTER TABLE generation ADD COLUMN diagrams integer[] NOT NULL DEFAULT '{}';
