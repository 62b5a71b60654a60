-- +goose Up
CREATE TABLE channels (
    name          text COLLATE "C" PRIMARY KEY,
    target        text NOT NULL, -- a digest of its address
    served_at     timestamptz NOT NULL DEFAULT now(),
    swept_at      timestamptz NOT NULL DEFAULT 'epoch',
    retry_at      timestamptz NOT NULL DEFAULT 'epoch',
    stopped       boolean NOT NULL DEFAULT false,
    failing       integer NOT NULL DEFAULT 0, -- pushes in a row
    failures      bigint NOT NULL DEFAULT 0,
    error         text NOT NULL DEFAULT '',
    pushed        bigint NOT NULL DEFAULT 0, -- items
    delay_seconds double precision NOT NULL DEFAULT 0, -- of those, summed
    last_delay    double precision NOT NULL DEFAULT 0
);

CREATE TABLE listings (
    channel   text COLLATE "C" NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    supplier  text COLLATE "C" NOT NULL, -- blank for a listing of a product
    offer_sku text COLLATE "C" NOT NULL,
    product   text COLLATE "C" NOT NULL, -- kept up by each match
    pack      integer NOT NULL, -- 0 for the offer's
    PRIMARY KEY (channel, sku)
);
CREATE INDEX ON listings (product);

-- What may have changed a channel's quantities: an offer, a product, or one of its items.
CREATE TABLE changes (
    channel    text COLLATE "C" NOT NULL,
    priority   smallint NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    supplier   text COLLATE "C",
    sku        text COLLATE "C",
    product    text COLLATE "C",
    item       text COLLATE "C",
    changed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (channel, priority, id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- What each channel should show, and what it is known to show.
CREATE TABLE items (
    channel    text COLLATE "C" NOT NULL,
    sku        text COLLATE "C" NOT NULL,
    product    text COLLATE "C" NOT NULL,
    wanted     integer NOT NULL,
    acked      integer, -- null while it is not known
    version    bigint NOT NULL,
    priority   smallint NOT NULL,
    changed_at timestamptz NOT NULL,
    sent       integer,
    sent_until timestamptz, -- until when a request with the quantity "sent" may still land
    recheck_at timestamptz, -- when to push again, in case such a request landed late
    attempts   integer NOT NULL DEFAULT 0,
    retry_at   timestamptz NOT NULL DEFAULT 'epoch',
    refusal    text NOT NULL DEFAULT '',
    warning    text NOT NULL DEFAULT '',
    PRIMARY KEY (channel, sku)
);
CREATE INDEX items_backlog ON items (channel, priority, attempts, changed_at) WHERE acked IS DISTINCT FROM wanted;
CREATE INDEX items_recheck ON items (channel, recheck_at) WHERE recheck_at IS NOT NULL;
CREATE INDEX items_noted ON items (channel, sku) WHERE refusal <> '' OR warning <> '';
