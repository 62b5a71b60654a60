-- The state of package feed/stock, what sellers say beside a price, and loads in progress.

-- +goose Up
ALTER TABLE offers
    ADD terms       json, -- minimum, multiple and breaks
    ADD warehouses  json,
    ADD other_sku   text COLLATE "C", -- the offer's other name, where versions differ in the SKU that they give it
    -- With stock and stock_as_of, these are a stock.Offer. A null source is that of an older version.
    ADD stock_by    smallint,
    ADD other_stock text,
    ADD other_as_of timestamptz,
    ADD dispute     smallint NOT NULL DEFAULT 0,
    ADD stock_run   bigint; -- that set the stock
CREATE INDEX offers_other_sku ON offers (supplier, other_sku) WHERE other_sku IS NOT NULL;

ALTER TABLE suppliers
    ADD history jsonb, -- a stock.Supplier; null if an older version wrote the row
    ADD shapes  jsonb NOT NULL DEFAULT '{}', -- of the last applied file of each kind
    ADD version bigint NOT NULL DEFAULT 0; -- rises with each change to the supplier's stock

-- So that a column which is lost in the very next feed is noticed.
UPDATE suppliers s SET shapes = (
    SELECT jsonb_build_object('full', jsonb_build_object('filled', jsonb_build_object(
        'brand', count(*) FILTER (WHERE brand <> ''), 'mpn', count(*) FILTER (WHERE mpn <> ''), 'gtin', count(*) FILTER (WHERE gtins <> ''),
        'cost', count(*) FILTER (WHERE cost_currency <> ''), 'core', count(*) FILTER (WHERE core_currency <> ''),
        'condition', count(*) FILTER (WHERE condition <> ''))))
    FROM offers WHERE supplier = s.name AND listed);

-- Each row of paused is now what a held file says of an offer.
ALTER TABLE paused ADD stock text NOT NULL DEFAULT '0', ADD waived boolean NOT NULL DEFAULT false;

ALTER TABLE holds
    ADD off_sale integer NOT NULL DEFAULT 0, -- of the offers counted in gone
    ADD lowered  integer NOT NULL DEFAULT 0, -- offers that sell fewer, but still some
    ADD applying boolean NOT NULL DEFAULT false, -- the operator's last choice is to apply it
    ADD note     text NOT NULL DEFAULT ''; -- what became of that choice
UPDATE holds SET off_sale = gone WHERE pausing;
UPDATE holds h SET applying = true WHERE NOT released AND EXISTS (
    SELECT FROM river_job WHERE kind = 'load' AND finalized_at IS NULL AND args ->> 'force_run' = h.run::text);

ALTER TABLE runs ADD fetched_at timestamptz, ADD warnings jsonb NOT NULL DEFAULT '[]', ADD examples jsonb NOT NULL DEFAULT '[]';

ALTER TABLE channels ADD throttled boolean NOT NULL DEFAULT false;

-- Long work that holds no connection, such as a download. Its doer renews the lease while it lives.
CREATE TABLE leases (
    supplier   text COLLATE "C" NOT NULL,
    work       text NOT NULL, -- full, stock or backfill
    token      text NOT NULL,
    step       text NOT NULL DEFAULT 'fetching',
    started_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (supplier, work)
);
