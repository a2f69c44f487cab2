-- An alert with the number 0 is an early warning of a trigger's deadline. No firing has that number.
CREATE INDEX alert_warning ON alert (process_id, instance) WHERE number = 0 AND status <> 'resolved';
