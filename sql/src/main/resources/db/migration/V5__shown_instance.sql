-- All that the views for reporting tools read. They depend on this view and on no table, and users'
-- own views may depend on them. So a later migration that retypes or drops one of these columns first
-- replaces this view with one that selects nulls of the same types, and afterwards with one that
-- reads the changed table. The view's own columns must keep their names and types.
CREATE VIEW shown_instance AS
SELECT p.id AS process, i.id, i.status, i.started, i.ended, i.latest, i.events, i."values"
FROM process p JOIN instance i ON i.generation_id = p.shown
WHERE p.name IS NOT NULL;
