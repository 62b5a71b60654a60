-- Before this step, the program has matched all offers under the ids in these two tables.

-- +goose Up
UPDATE records r SET ended_at = ids.ended_at FROM ids WHERE ids.id = r.id AND r.tier IS NULL AND ids.ended_at IS NOT NULL;
DROP TABLE assignments, ids;
