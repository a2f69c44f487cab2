-- A filter, a period and some parts of a process's pages, under a name.
CREATE TABLE saved_view (
  id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  process_id integer NOT NULL REFERENCES process,
  -- The only user who sees it. Null for a view that is shared, which belongs to its process.
  owner      text COLLATE "C" REFERENCES user_account,
  name       text NOT NULL,
  -- The filter and the period, as in the query of an address.
  parameters text NOT NULL,
  -- In their order, each as its kind, a colon, and a KPI's name or a query.
  parts      text[] NOT NULL
);
CREATE INDEX saved_view_process ON saved_view (process_id);
CREATE INDEX saved_view_owner ON saved_view (owner);

-- Sends a destination a view at fixed local times, as its receiver may see it.
CREATE TABLE view_mail (
  destination_id bigint PRIMARY KEY REFERENCES destination ON DELETE CASCADE,
  view_id        bigint NOT NULL REFERENCES saved_view,
  receiver       text COLLATE "C" NOT NULL REFERENCES user_account,
  frequency      text NOT NULL CHECK (frequency IN ('daily', 'weekly', 'monthly')),
  -- Of the week, with Monday as 1, or of the month. 0 for a daily mail.
  day_number     integer NOT NULL,
  minute_of_day  integer NOT NULL,
  zone           text NOT NULL,
  next_due       timestamptz NOT NULL,
  UNIQUE (view_id, receiver)
);
CREATE INDEX view_mail_receiver ON view_mail (receiver);
CREATE INDEX view_mail_due ON view_mail (next_due);
