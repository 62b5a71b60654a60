-- "catalog." stands for the schema. Names are COLLATE "C" so that they sort as Go's strings do.
-- docs/postgres.md says what each table is for, and which may be queried.

CREATE TABLE catalog.suppliers (
    name          text COLLATE "C" PRIMARY KEY,
    offers        integer NOT NULL DEFAULT 0,
    stock_as_of   timestamptz,
    max_stock_age interval NOT NULL DEFAULT '48 hours',
    history       jsonb NOT NULL DEFAULT '{}', -- a stock.Supplier
    shapes        jsonb NOT NULL DEFAULT '[]' -- an intake.Shape for each source
);

-- What suppliers said. A row that is not listed has left its feed, or is known only from a stock file.
-- The columns that each load reads come first.
CREATE TABLE catalog.offers (
    digest        bigint NOT NULL, -- see intake.Digest
    stock_as_of   timestamptz,
    stock_by      smallint NOT NULL,
    dispute       smallint NOT NULL,
    listed        boolean NOT NULL,
    supplier      text COLLATE "C" NOT NULL,
    sku           text COLLATE "C" NOT NULL,
    stock         text NOT NULL, -- 8, 10+, low, yes, or blank for unknown
    other_sku     text COLLATE "C",
    other_stock   text,
    other_as_of   timestamptz,
    held          json, -- a stock.Held for each source
    warehouses    json,
    stock_run     bigint, -- that set the stock
    cost_micros   bigint NOT NULL,
    list_micros   bigint NOT NULL,
    core_micros   bigint NOT NULL,
    pack          bigint NOT NULL,
    cost_currency text NOT NULL,
    list_currency text NOT NULL,
    core_currency text NOT NULL,
    brand         text NOT NULL,
    mpn           text NOT NULL,
    title         text NOT NULL,
    gtins         text NOT NULL, -- 14 digits each, between spaces
    repaired      text NOT NULL,
    condition     text NOT NULL,
    url           text NOT NULL,
    extra         json,
    terms         json, -- the fields of a row that few have
    PRIMARY KEY (supplier, sku)
) WITH (fillfactor = 90);
CREATE INDEX ON catalog.offers (supplier, other_sku) WHERE other_sku IS NOT NULL;

CREATE TABLE catalog.holds (
    supplier     text COLLATE "C" NOT NULL,
    source       smallint NOT NULL,
    run          bigint NOT NULL, -- the first that brought this content
    digest       bigint NOT NULL,
    reason       text NOT NULL,
    apply        boolean NOT NULL,
    keep_selling boolean NOT NULL,
    not_applied  boolean NOT NULL,
    gone         integer NOT NULL,
    off_sale     integer NOT NULL,
    lowered      integer NOT NULL,
    PRIMARY KEY (supplier, source)
);

-- Each offer that a held file would change, as it would be.
CREATE TABLE catalog.proposals (
    supplier    text COLLATE "C" NOT NULL,
    source      smallint NOT NULL,
    gravity     smallint NOT NULL,
    sku         text COLLATE "C" NOT NULL,
    listed      boolean NOT NULL,
    stock       text NOT NULL,
    cost_micros bigint, -- null where the stored cost stands
    currency    text NOT NULL,
    other_part  text NOT NULL,
    PRIMARY KEY (supplier, source, gravity, sku)
);

CREATE TABLE catalog.backfills (
    supplier  text COLLATE "C" NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    mpn       text NOT NULL, -- the offer's when its page was read
    gtin      text, -- null if the page gave none
    url       text NOT NULL,
    from_file boolean NOT NULL,
    tried_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (supplier, sku)
);

-- A step is all that one call decided. Of several on one pair, the last is in force, and those from a file come first.
CREATE SEQUENCE catalog.steps;
CREATE TABLE catalog.decisions (
    step       bigint NOT NULL,
    decided_at timestamptz NOT NULL DEFAULT now(),
    file_line  integer NOT NULL, -- 0 unless it is from a file
    pair       text COLLATE "C" NOT NULL,
    same       boolean NOT NULL,
    taken_out  boolean NOT NULL,
    supplier_a text NOT NULL,
    sku_a      text NOT NULL,
    brand_a    text NOT NULL,
    mpn_a      text NOT NULL,
    supplier_b text NOT NULL,
    sku_b      text NOT NULL,
    brand_b    text NOT NULL,
    mpn_b      text NOT NULL,
    PRIMARY KEY (pair, file_line, step)
);
CREATE INDEX ON catalog.decisions (step);
CREATE INDEX ON catalog.decisions (supplier_a, sku_a);
CREATE INDEX ON catalog.decisions (supplier_b, sku_b);

-- One row: the rules that the next match is to use. It is apart from matching, so that setting them waits for no match.
CREATE TABLE catalog.wanted_rules (
    rules  json NOT NULL,
    digest text GENERATED ALWAYS AS (md5(rules::text)) STORED
);
INSERT INTO catalog.wanted_rules VALUES ('{}');

-- One row: how the records were made.
CREATE TABLE catalog.matching (
    rules       json NOT NULL DEFAULT '{}',
    digest      text GENERATED ALWAYS AS (md5(rules::text)) STORED,
    fingerprint text NOT NULL DEFAULT '', -- of the rule table
    link_fingerprint text NOT NULL DEFAULT '',
    version     bigint NOT NULL DEFAULT 0,
    records     integer NOT NULL DEFAULT 0,
    matched_at  timestamptz,
    summary     jsonb NOT NULL DEFAULT '{}'
);
INSERT INTO catalog.matching DEFAULT VALUES;

-- What has changed since the last match: a supplier's offers, or all of them for null; or some decisions.
CREATE TABLE catalog.unmatched (supplier text, skus text[], decisions json);

-- The engine's Store. Each of the two tables has one partition, which a bulk load replaces whole.
-- The tables themselves stay, with any grants and views that others have put on them.
CREATE TABLE catalog.records (
    number    integer NOT NULL, -- for key_pages; a bulk load gives new ones
    ended_at  timestamptz,
    id        text COLLATE "C" PRIMARY KEY,
    tier      text, -- null once the id has ended
    condition text NOT NULL,
    brand     text NOT NULL,
    mpn       text NOT NULL,
    title     text NOT NULL,
    suppliers text[] COLLATE "C" NOT NULL,
    skus      text[] COLLATE "C" NOT NULL,
    data      bytea NOT NULL
) PARTITION BY RANGE (id);
CREATE INDEX ON catalog.records (number);
CREATE TABLE catalog.records_0 PARTITION OF catalog.records DEFAULT WITH (fillfactor = 85);

-- The keys that records are filed under: see page.go.
CREATE TABLE catalog.key_pages (
    floor_key    bigint,
    floor_number bigint,
    postings     bytea NOT NULL,
    PRIMARY KEY (floor_key, floor_number)
) PARTITION BY RANGE (floor_key);
CREATE TABLE catalog.key_pages_0 PARTITION OF catalog.key_pages DEFAULT;
INSERT INTO catalog.key_pages VALUES (0, 0, '');

CREATE VIEW catalog.products AS
    SELECT id, tier, condition, brand, mpn, title FROM catalog.records WHERE tier IS NOT NULL;
CREATE VIEW catalog.product_offers AS
    SELECT id AS product, supplier, sku FROM catalog.records, unnest(suppliers, skus) AS offer (supplier, sku);
