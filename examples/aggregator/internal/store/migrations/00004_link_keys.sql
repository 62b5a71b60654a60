-- What it takes to match only what changed. The first match after this fills in the keys.

-- +goose Up
-- An offer's link keys as it was last matched. Its own key is left out, since it can be worked out.
ALTER TABLE assignments ADD keys bigint[] NOT NULL DEFAULT '{}';

CREATE TABLE link_keys (
    key      bigint NOT NULL,
    supplier text COLLATE "C" NOT NULL,
    sku      text COLLATE "C" NOT NULL
);
CREATE INDEX link_keys_key ON link_keys (key);

-- Offers that have changed since they were matched. A request for 'match' stands for all offers.
CREATE TABLE unmatched (
    suppliers text[] NOT NULL,
    skus      text[] NOT NULL
);

-- Whole components that wait for any instance to match them.
CREATE TABLE batches (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    suppliers text[] NOT NULL,
    skus      text[] NOT NULL,
    junk      bigint[] NOT NULL, -- keys that link nothing
    is_bulk   boolean NOT NULL -- it is one of many
);

ALTER TABLE matching
    ADD link_fingerprint text NOT NULL DEFAULT '', -- of the stored keys
    ADD batches_left     integer NOT NULL DEFAULT 0;

-- One row: when the review queue may next be made again.
CREATE TABLE review_pace (next_at timestamptz NOT NULL);
INSERT INTO review_pace VALUES ('epoch');

CREATE INDEX listings_offer ON listings (supplier, offer_sku);
