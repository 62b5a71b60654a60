-- Decisions and backfills keep their offers' whole parts, as the JSON of a match.Part. The next match fills in what these lack.
-- may_have_lapsed is set by the match that finds so, and is checked again whenever it is read.

ALTER TABLE catalog.decisions ADD part_a json, ADD part_b json, ADD may_have_lapsed boolean NOT NULL DEFAULT false;
UPDATE catalog.decisions SET part_a = json_build_object('brand', brand_a, 'mpn', mpn_a), part_b = json_build_object('brand', brand_b, 'mpn', mpn_b);
ALTER TABLE catalog.decisions ALTER part_a SET NOT NULL, ALTER part_b SET NOT NULL, DROP brand_a, DROP mpn_a, DROP brand_b, DROP mpn_b;
CREATE INDEX ON catalog.decisions (step) WHERE may_have_lapsed;
CREATE INDEX ON catalog.decisions (step) WHERE part_a ->> 'condition' IS NULL OR part_b ->> 'condition' IS NULL;

ALTER TABLE catalog.backfills ADD part json, ADD may_have_lapsed boolean NOT NULL DEFAULT false;
UPDATE catalog.backfills SET part = json_build_object('mpn', mpn);
ALTER TABLE catalog.backfills ALTER part SET NOT NULL, DROP mpn;
CREATE INDEX ON catalog.backfills (supplier) WHERE may_have_lapsed;
CREATE INDEX ON catalog.backfills (supplier) WHERE part ->> 'condition' IS NULL;

ALTER TABLE catalog.holds ADD gist bigint NOT NULL DEFAULT 0, ADD earlier integer NOT NULL DEFAULT 0;

-- Each held file as it was read, in pieces; see intake.File.Save.
CREATE TABLE catalog.held_files (
    supplier text COLLATE "C" NOT NULL,
    source   smallint NOT NULL,
    piece    integer NOT NULL,
    data     bytea NOT NULL,
    PRIMARY KEY (supplier, source, piece)
);
