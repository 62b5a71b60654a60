-- After this step the program matches, and then gives each listing of an offer its part.

-- +goose Up
-- A listing is a match.Listing, and is never rewritten. The columns follows and lapsed_to are worked out from it.
ALTER TABLE listings
    ADD part json NOT NULL DEFAULT '{}',
    ADD follows text COLLATE "C" NOT NULL DEFAULT '', -- the product whose changes bear on it
    ADD lapsed_to json; -- what its SKU names now, if that is another part
UPDATE listings SET follows = product, product = CASE WHEN supplier = '' THEN product ELSE '' END;
CREATE INDEX ON listings (follows);
CREATE INDEX ON listings (supplier, offer_sku);
CREATE INDEX ON listings (channel, sku) WHERE lapsed_to IS NOT NULL;

-- A row here says that a bulk match has run, and that all listings must be followed again.
CREATE TABLE unfollowed ();
INSERT INTO unfollowed DEFAULT VALUES;

-- An answered suggestion is kept, so that its card can be answered again after an undo.
ALTER TABLE suggestions ADD is_answered boolean NOT NULL DEFAULT false, DROP CONSTRAINT suggestions_rank_key;
ALTER TABLE learned_rules ADD card text;
UPDATE learned_rules SET card = md5(step || ' ' || lower(brand));
ALTER TABLE learned_rules ALTER card SET NOT NULL;

-- What a server calls the last file that was applied from it.
CREATE TABLE versions (
    supplier   text COLLATE "C" NOT NULL,
    kind       text NOT NULL,
    settings   text NOT NULL,
    etag       text NOT NULL,
    modified   text NOT NULL,
    run        bigint NOT NULL,
    fetched_at timestamptz NOT NULL,
    PRIMARY KEY (supplier, kind)
);

-- Until when a server has asked not to be asked.
CREATE TABLE waits (
    server text PRIMARY KEY,
    until  timestamptz NOT NULL
);
