-- Breakdowns come from the facts, so only each KPI's total keeps its cells.
DELETE FROM cell WHERE dimension <> '';
ALTER TABLE cell DROP dimension, DROP member;
ALTER TABLE cell ADD PRIMARY KEY (generation_id, grain, start, block);
-- A cell of many KPIs is large, and most commits write it again, so it is not compressed.
ALTER TABLE cell ALTER aggregates SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);

-- The change list, by which each node keeps its copy of the facts. A commit or a removal appends a
-- row while it holds the process's row, so the numbers have no gaps and commit in order.
CREATE TABLE fact_change (
  number        bigint NOT NULL,
  made          timestamptz NOT NULL DEFAULT now(),
  generation_id integer NOT NULL,
  instances     text[] NOT NULL,
  -- Hashes of the IDs of those among them that were computed again, and of those that have gone.
  recomputed    bigint[] NOT NULL,
  removed       bigint[] NOT NULL,
  -- Whether those were erased, and have not just expired.
  erased        boolean NOT NULL,
  PRIMARY KEY (generation_id, number)
);
ALTER TABLE fact_change ALTER instances SET STORAGE EXTERNAL;
