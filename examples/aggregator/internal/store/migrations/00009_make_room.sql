-- The catalog moves to the library's tables, which take these names. They are made after this step.

-- +goose Up
ALTER TABLE suppliers RENAME TO old_suppliers;
ALTER TABLE offers RENAME TO old_offers;
ALTER TABLE holds RENAME TO old_holds;
ALTER TABLE backfills RENAME TO old_backfills;
ALTER TABLE decisions RENAME TO old_decisions;
ALTER SEQUENCE steps RENAME TO old_steps;
DROP TABLE products, link_keys, unmatched, batches;
DELETE FROM river_job WHERE kind = 'match-batch';

-- What is left of this is the config's settings.
ALTER TABLE matching RENAME TO settings;
ALTER TABLE settings DROP fingerprint, DROP link_fingerprint, DROP matched_at, DROP summary, DROP batches_left;

-- The review queue and the suggestions are out of date when they were not made from the last match and rules.
ALTER TABLE review_pace RENAME TO tasks;
ALTER TABLE tasks ADD match_version bigint NOT NULL DEFAULT 0, ADD rules_version bigint NOT NULL DEFAULT 0;

-- Sweeps that a committed change calls for. A sweep deletes only the rows that it saw at its start.
CREATE TABLE sweeps (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel text NOT NULL
);
INSERT INTO sweeps (channel) SELECT substr(task, length('sweep ') + 1) FROM requests WHERE task LIKE 'sweep %';
DROP TABLE requests;

-- Why the last review of the whole catalog found that a decision is not obeyed.
CREATE TABLE decision_problems (
    pair      text COLLATE "C" NOT NULL,
    file_line integer NOT NULL,
    problem   text NOT NULL,
    PRIMARY KEY (pair, file_line)
);
INSERT INTO decision_problems SELECT pair, file_line, max(problem) FROM old_decisions WHERE problem <> '' GROUP BY 1, 2;

-- The currency that a release before schema 8 assumed for a supplier's prices.
CREATE TABLE kept_currencies AS SELECT name AS supplier, kept_currency AS currency FROM old_suppliers WHERE kept_currency <> '';
