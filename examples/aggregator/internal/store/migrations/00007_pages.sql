-- What the pages show and undo: steps, learned rules, the offers of a hold, and each run's file.

-- +goose Up
-- A step is all that one click decided. Of several steps on one pair, the last is in force.
CREATE SEQUENCE steps;
ALTER TABLE decisions ADD step bigint NOT NULL DEFAULT 0;
UPDATE decisions d SET step = n.step
    FROM (SELECT pair, file_line, dense_rank() OVER (ORDER BY decided_at, file_line) AS step FROM decisions) n
    WHERE (d.pair, d.file_line) = (n.pair, n.file_line);
SELECT setval('steps', coalesce(max(step), 0) + 1) FROM decisions;
ALTER TABLE decisions DROP CONSTRAINT decisions_pkey, ADD PRIMARY KEY (pair, file_line, step);
CREATE INDEX decisions_step ON decisions (step);
CREATE INDEX decisions_a ON decisions (supplier_a, sku_a);
CREATE INDEX decisions_b ON decisions (supplier_b, sku_b);

ALTER TABLE review ADD is_merged boolean NOT NULL DEFAULT true; -- its offers were one product when it was queued
CREATE INDEX review_pair ON review (pair);
CREATE INDEX review_order ON review ((-score), supplier_a, sku_a, supplier_b, sku_b);

-- What learning proposes. It is made again whenever offers or rules change.
CREATE TABLE suggestions (
    id       text COLLATE "C" PRIMARY KEY, -- a digest of its rules and their effect
    rank     integer NOT NULL UNIQUE,
    doubtful boolean NOT NULL,
    rules    integer NOT NULL,
    merges   integer NOT NULL,
    content  json NOT NULL
);

-- Proposed rules that a person has accepted or rejected. The table "rules" has those of the config.
CREATE TABLE learned_rules (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    step       bigint NOT NULL,
    decided_at timestamptz NOT NULL DEFAULT now(),
    status     text NOT NULL CHECK (status IN ('accepted', 'rejected')),
    kind       text NOT NULL,
    text       text NOT NULL,
    brand      text NOT NULL,
    supplier   text NOT NULL,
    support    integer NOT NULL,
    examples   text[],
    evidence   text NOT NULL
);
ALTER TABLE rules ADD status text NOT NULL DEFAULT ''; -- blank, or rejected
ALTER TABLE matching ADD rules_version bigint NOT NULL DEFAULT 0; -- rises with each change to learned_rules

ALTER TABLE review_pace ADD task text NOT NULL DEFAULT 'review';
INSERT INTO review_pace VALUES ('epoch', 'learn');
INSERT INTO requests (task) SELECT 'learn' WHERE EXISTS (SELECT FROM offers);

-- Each offer that a held file would change, as it would be.
CREATE TABLE held_offers (
    supplier    text COLLATE "C" NOT NULL,
    kind        text NOT NULL,
    rank        smallint NOT NULL, -- the gravest changes are lowest
    sku         text COLLATE "C" NOT NULL,
    listed      boolean NOT NULL,
    stock       text NOT NULL,
    cost_micros bigint NOT NULL,
    currency    text NOT NULL,
    other_part  text NOT NULL, -- what its SKU would name instead, if that is another part
    PRIMARY KEY (supplier, kind, rank, sku)
);
-- Of a file that is held already, only the decreases are known.
INSERT INTO held_offers SELECT supplier, p.kind, 0, sku, true, p.stock, cost_micros, cost_currency, ''
    FROM paused p JOIN offers o USING (supplier, sku) WHERE p.stock <> o.stock;

ALTER TABLE runs ADD file text NOT NULL DEFAULT '';
