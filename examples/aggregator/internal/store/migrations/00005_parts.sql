-- What matching works out, and the parts that ids and decisions hold on to.

-- +goose Up
ALTER TABLE matching ADD titles boolean NOT NULL DEFAULT false, ADD preferred text NOT NULL DEFAULT '';

ALTER TABLE assignments
    ADD inferred_brand text NOT NULL DEFAULT '',
    ADD inferred_mpn   text NOT NULL DEFAULT '',
    ADD inferred_pack  integer NOT NULL DEFAULT 0,
    -- The offer's part as it was matched, which shows when its SKU is recycled.
    ADD part_brand     text NOT NULL DEFAULT '',
    ADD part_mpn       text NOT NULL DEFAULT '',
    ADD part_condition text NOT NULL DEFAULT '';

-- Each id's part. A product of one offer needs no row until it changes.
CREATE TABLE ids (
    id        text COLLATE "C" PRIMARY KEY,
    supplier  text NOT NULL,
    brand     text NOT NULL,
    mpn       text NOT NULL,
    condition text NOT NULL,
    successor text COLLATE "C" NOT NULL,
    ended_at  timestamptz,
    keys      bigint[] -- of its part, once it has ended
);
CREATE INDEX ids_keys ON ids USING gin (keys) WITH (fastupdate = off) WHERE keys IS NOT NULL;

ALTER TABLE decisions
    ADD taken_out boolean NOT NULL DEFAULT false,
    ADD brand_a   text NOT NULL DEFAULT '',
    ADD mpn_a     text NOT NULL DEFAULT '',
    ADD brand_b   text NOT NULL DEFAULT '',
    ADD mpn_b     text NOT NULL DEFAULT '';
UPDATE decisions SET (brand_a, mpn_a) = (brand, mpn) FROM offers WHERE (supplier, sku) = (supplier_a, sku_a);
UPDATE decisions SET (brand_b, mpn_b) = (brand, mpn) FROM offers WHERE (supplier, sku) = (supplier_b, sku_b);
