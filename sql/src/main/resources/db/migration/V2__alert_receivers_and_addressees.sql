-- With this version, cells are written in a format that version 1 does not read.

-- Alerts ------------------------------------------------------------------------------------------

-- A subscription that an alert was meant for, which is therefore told if it is withdrawn or comes
-- back. Like `outbox`, it has no foreign key to the destination.
CREATE TABLE alert_receiver (
  alert_id       bigint NOT NULL REFERENCES alert ON DELETE CASCADE,
  destination_id bigint NOT NULL,
  -- Its latest message about the alert, which may have left the outbox.
  message_id     bigint,
  -- Whether it takes the alert for true: 'maybe' during a delivery, and after one with no answer.
  believes       text NOT NULL DEFAULT 'no' CHECK (believes IN ('no', 'maybe', 'yes')),
  PRIMARY KEY (alert_id, destination_id)
);

CREATE TABLE waiting_alert AS
SELECT destination_id, o.id, (m ->> 'id')::bigint AS alert_id,
       m ->> 'process' AS process, m ->> 'instance' AS instance, m ->> 'trigger' AS trigger
FROM alert_subscription JOIN outbox o USING (destination_id), LATERAL (SELECT o.message::json AS m) j;

INSERT INTO alert_receiver (alert_id, destination_id, message_id)
SELECT alert_id, destination_id, max(w.id)
FROM waiting_alert w JOIN alert a ON a.id = alert_id GROUP BY alert_id, destination_id;

-- Version 1 does not record who got an alert. Any subscription that has had a delivery since may have.
INSERT INTO alert_receiver (alert_id, destination_id, believes)
SELECT a.id, d.id, 'yes'
FROM alert a JOIN process p ON p.id = a.process_id
  JOIN alert_subscription s ON p.name = coalesce(s.process, p.name)
  JOIN destination d ON d.id = s.destination_id
WHERE a.news AND NOT a.untold AND a.message IS NOT NULL AND a.instance <> '' AND d.delivered >= a.time
ON CONFLICT DO NOTHING;

-- What waits and is withdrawn. An alert with no row has either expired with its instance, or was
-- withdrawn and gave way to another firing of its trigger.
DELETE FROM outbox o USING waiting_alert w LEFT JOIN alert a ON a.id = w.alert_id
WHERE o.destination_id = w.destination_id AND o.id = w.id
  AND CASE WHEN a.id IS NOT NULL THEN a.status = 'withdrawn' OR a.message IS NULL
           ELSE EXISTS (SELECT FROM alert other JOIN process p ON p.id = other.process_id
                        WHERE p.name = w.process AND other.instance = w.instance
                          AND other.trigger = w.trigger) END;

DROP TABLE waiting_alert;

-- What was found in the history of an instance that has ended needs nobody's attention.
UPDATE alert a SET status = 'resolved'
FROM process p JOIN instance i ON i.generation_id = p.shown
WHERE p.id = a.process_id AND i.id = a.instance AND i.ended IS NOT NULL
  AND a.status = 'open' AND NOT a.news AND a.message IS NOT NULL;

-- How the KPI of an alert stood when it was last looked at. Null for a trigger's.
ALTER TABLE alert ADD kpi_status text CHECK (kpi_status IN ('good', 'warning', 'bad'));
UPDATE alert
SET kpi_status = CASE substring(message FROM '.* is (on target|at risk|off target): ')
                 WHEN 'on target' THEN 'good' WHEN 'at risk' THEN 'warning' ELSE 'bad' END
WHERE instance = '';

-- Counts the changes, so that a form can tell whether it is stale.
ALTER TABLE mail_setting ADD revision bigint NOT NULL DEFAULT 1;

-- Rejected messages -------------------------------------------------------------------------------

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
