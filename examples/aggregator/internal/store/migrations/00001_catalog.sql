-- Keys are COLLATE "C" so that they sort as Go's strings do. The large tables have no foreign
-- keys, and offers, assignments and backfills are keyed by supplier and SKU: see docs/aggregator.md.

-- +goose Up
CREATE TABLE suppliers (
    name           text COLLATE "C" PRIMARY KEY,
    offers         integer NOT NULL DEFAULT 0,
    stock_as_of    timestamptz, -- of the newest file that gave stock
    complete_as_of timestamptz, -- of the newest file that gave all of it
    has_stock_file boolean NOT NULL DEFAULT false,
    max_stock_age  interval NOT NULL DEFAULT '48 hours'
);

-- What suppliers said. A row that is not listed has left its feed, or is known only from a stock file.
CREATE TABLE offers (
    identity_hash bigint NOT NULL DEFAULT 0, -- of what matching reads
    detail_hash   bigint NOT NULL DEFAULT 0, -- of the rest, but for stock
    cost_micros   bigint NOT NULL DEFAULT 0,
    list_micros   bigint NOT NULL DEFAULT 0,
    core_micros   bigint NOT NULL DEFAULT 0,
    pack          bigint NOT NULL DEFAULT 0,
    listed        boolean NOT NULL,
    supplier      text COLLATE "C" NOT NULL,
    sku           text COLLATE "C" NOT NULL,
    stock         text NOT NULL, -- 8, 10+, low, yes, or blank for unknown
    cost_currency text NOT NULL DEFAULT '', -- blank where there is no such price
    list_currency text NOT NULL DEFAULT '',
    core_currency text NOT NULL DEFAULT '',
    brand         text NOT NULL DEFAULT '',
    mpn           text NOT NULL DEFAULT '',
    title         text NOT NULL DEFAULT '',
    gtins         text NOT NULL DEFAULT '', -- 14 digits each, between spaces
    repaired      text NOT NULL DEFAULT '',
    condition     text NOT NULL DEFAULT '',
    url           text NOT NULL DEFAULT '',
    extra         json,
    stock_as_of   timestamptz, -- of the last changes-only file that named it
    PRIMARY KEY (supplier, sku)
) WITH (fillfactor = 90);

CREATE TABLE runs (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    supplier    text COLLATE "C" NOT NULL,
    kind        text NOT NULL CHECK (kind IN ('full', 'stock')),
    status      text NOT NULL CHECK (status IN ('running', 'applied', 'held', 'failed')),
    reason      text NOT NULL DEFAULT '',
    forced      boolean NOT NULL DEFAULT false,
    started_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    as_of       timestamptz,
    counts      jsonb NOT NULL DEFAULT '{}'
);
CREATE INDEX ON runs (supplier, kind, id);

CREATE TABLE problems (
    run      bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    line     bigint NOT NULL,
    rejected boolean NOT NULL, -- the row was lost, not just a cell
    field    text NOT NULL,
    cause    text NOT NULL,
    text     text NOT NULL
);
CREATE INDEX ON problems (run);

CREATE TABLE holds (
    supplier text COLLATE "C" NOT NULL,
    kind     text NOT NULL,
    run      bigint NOT NULL,
    reason   text NOT NULL,
    digest   bigint NOT NULL, -- of the held rows
    gone     integer NOT NULL, -- offers in stock that the held feed says are not
    pausing  boolean NOT NULL,
    released boolean NOT NULL DEFAULT false, -- an operator chose to keep selling
    PRIMARY KEY (supplier, kind)
);

-- Offers that are not sold while a feed is held.
CREATE TABLE paused (
    supplier text COLLATE "C" NOT NULL,
    sku      text COLLATE "C" NOT NULL,
    kind     text NOT NULL,
    PRIMARY KEY (supplier, sku, kind)
);

-- Work that a committed change calls for. Its doer deletes only the rows that it saw at its start.
CREATE TABLE requests (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    task text NOT NULL
);

CREATE TABLE matching (
    only_row         boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    no_default_rules boolean NOT NULL DEFAULT false,
    brandless        boolean NOT NULL DEFAULT false,
    config_digest    text NOT NULL DEFAULT '',
    fingerprint      text NOT NULL DEFAULT '', -- of the rules that made the stored products
    matched_at       timestamptz,
    summary          jsonb NOT NULL DEFAULT '{}'
);
INSERT INTO matching DEFAULT VALUES;

CREATE TABLE rules (
    kind     text NOT NULL,
    text     text NOT NULL,
    brand    text NOT NULL,
    supplier text NOT NULL
);

CREATE TABLE decisions (
    pair       text COLLATE "C" NOT NULL,
    file_line  integer NOT NULL DEFAULT 0, -- 0 if it was made on the review page
    supplier_a text NOT NULL,
    sku_a      text NOT NULL,
    supplier_b text NOT NULL,
    sku_b      text NOT NULL,
    same       boolean NOT NULL,
    problem    text NOT NULL DEFAULT '', -- why the last match could not obey it
    decided_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (pair, file_line)
);

CREATE TABLE backfills (
    supplier  text COLLATE "C" NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    mpn       text NOT NULL, -- the offer's when its page was read
    gtin      text, -- null if the page gave none
    url       text NOT NULL,
    from_file boolean NOT NULL DEFAULT false,
    tried_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (supplier, sku)
);

CREATE TABLE products (
    digest         bigint NOT NULL, -- of this row and its assignments
    id             text COLLATE "C" PRIMARY KEY,
    tier           text NOT NULL,
    condition      text NOT NULL,
    brand          text NOT NULL,
    mpn            text NOT NULL,
    title          text NOT NULL,
    first_supplier text COLLATE "C" NOT NULL,
    first_sku      text COLLATE "C" NOT NULL,
    keys           text[] COLLATE "C" NOT NULL
);
CREATE INDEX products_keys ON products USING gin (keys);

-- A delisted offer keeps its last row here, so that its product id comes back with it.
CREATE TABLE assignments (
    supplier      text COLLATE "C" NOT NULL,
    sku           text COLLATE "C" NOT NULL,
    product       text COLLATE "C" NOT NULL,
    tier          text NOT NULL, -- the product's
    link          text NOT NULL,
    reason        text NOT NULL,
    unsized_case  boolean NOT NULL,
    backfill_gtin text,
    backfill_url  text NOT NULL,
    PRIMARY KEY (supplier, sku)
);
CREATE INDEX assignments_product ON assignments (product);

CREATE TABLE review (
    rank       integer PRIMARY KEY,
    pair       text COLLATE "C" NOT NULL,
    supplier_a text COLLATE "C" NOT NULL,
    sku_a      text COLLATE "C" NOT NULL,
    supplier_b text COLLATE "C" NOT NULL,
    sku_b      text COLLATE "C" NOT NULL,
    reason     text NOT NULL,
    score      double precision NOT NULL
);
