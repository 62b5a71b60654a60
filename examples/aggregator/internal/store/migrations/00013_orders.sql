-- +goose Up
-- The orders that were priced on the order page, so that each has an address to come back to.
CREATE TABLE orders (
    id        text PRIMARY KEY,
    file_name text NOT NULL,
    file      bytea NOT NULL,
    typed     bytea NOT NULL,
    saved_at  timestamptz NOT NULL DEFAULT now()
);

-- There are two baselines, so that a new one can be undone. The change report looks back to the one in use.
ALTER TABLE baseline
    ADD slot smallint NOT NULL DEFAULT 0,
    ADD units integer NOT NULL DEFAULT 1, -- in one pack, which the core charge and the breaks are for
    ADD core_micros bigint NOT NULL DEFAULT 0,
    ADD breaks json;
ALTER TABLE baseline_date
    ADD slot smallint NOT NULL DEFAULT 0,
    ADD is_in_use boolean NOT NULL DEFAULT true,
    ADD has_terms boolean NOT NULL DEFAULT false; -- false of one that has no core charges or breaks
INSERT INTO baseline_date (slot, is_in_use) VALUES (1, false);
