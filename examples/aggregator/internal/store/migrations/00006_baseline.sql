-- The prices and stock that the change report looks back to.

-- +goose Up
CREATE TABLE baseline (
    product     text COLLATE "C" NOT NULL,
    brand       text NOT NULL,
    mpn         text NOT NULL,
    supplier    text COLLATE "C" NOT NULL,
    sku         text COLLATE "C" NOT NULL,
    cost_micros bigint NOT NULL, -- of one unit
    currency    text NOT NULL,
    stock       text NOT NULL
);

-- One row.
CREATE TABLE baseline_date (taken_at timestamptz);
INSERT INTO baseline_date VALUES (NULL);
