-- Names only: no row changes.

-- Whether a firing was under an hour old when it was found. Nobody is told of an older one.
ALTER TABLE alert RENAME news TO recent;
ALTER TABLE staged_firing RENAME news TO recent;
ALTER TABLE alert RENAME untold TO unannounced;

ALTER TABLE context RENAME census TO instance_counts;
ALTER TABLE context_journal RENAME parcel TO batch;
ALTER TABLE context_queue RENAME parcel TO batch;

ALTER TABLE pending RENAME again TO recompute;
ALTER TABLE heard RENAME TO published_event;
