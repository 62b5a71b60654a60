-- The library digests rows and files in another way, so every digest becomes 0, which it takes for unknown.

-- +goose Up
-- Schema 2 kept one date for both of a supplier's sources, and nothing of their fetches.
UPDATE old_suppliers SET history = (
    SELECT jsonb_build_object('sources', CASE WHEN has_stock_file THEN jsonb_build_array(feed, newest) ELSE jsonb_build_array(newest, '{}'::jsonb) END)
    FROM (VALUES (to_timestamp(1))) AS long_ago (fetched),
        jsonb_build_object('as_of', complete_as_of, 'fetched', fetched) AS feed,
        jsonb_build_object('as_of', stock_as_of, 'whole_as_of', complete_as_of, 'fetched', fetched, 'newest_date', complete_as_of) AS newest)
WHERE history IS NULL AND stock_as_of IS NOT NULL;

INSERT INTO suppliers (name, offers, stock_as_of, max_stock_age, history, shapes)
SELECT name, offers, stock_as_of, max_stock_age, coalesce(history #- '{sources,0,digest}' #- '{sources,1,digest}', '{}'),
    jsonb_build_array(coalesce(shapes -> 'full', '{}'), coalesce(shapes -> 'stock', '{}'))
FROM old_suppliers;

-- A held file of changes may have named a SKU that had no row.
INSERT INTO old_offers (supplier, sku, listed, stock, stock_by)
SELECT DISTINCT supplier, sku, false, '', 0 FROM paused ON CONFLICT DO NOTHING;

-- A null stock_by is schema 2's, which knew the source and its date only for the supplier as a whole.
INSERT INTO offers (digest, supplier, sku, listed, stock, stock_by, stock_as_of, other_sku, other_stock, other_as_of, dispute, held, warehouses, stock_run,
    cost_micros, list_micros, core_micros, pack, cost_currency, list_currency, core_currency, brand, mpn, title, gtins, repaired, condition, url, extra, terms)
SELECT 0, supplier, sku, listed, stock, coalesce(stock_by, has_stock_file::int), coalesce(o.stock_as_of, CASE WHEN stock_by IS NULL THEN complete_as_of END),
    other_sku, other_stock, other_as_of, dispute, held, warehouses, stock_run,
    cost_micros, list_micros, core_micros, pack, cost_currency, list_currency, core_currency, brand, mpn, title, gtins, repaired, condition, url, extra, terms
FROM old_offers o JOIN old_suppliers ON name = supplier LEFT JOIN (
    SELECT supplier, sku, json_build_array(
        coalesce(json_agg(word) FILTER (WHERE kind = 'full') -> 0, '{}'), coalesce(json_agg(word) FILTER (WHERE kind = 'stock') -> 0, '{}')) AS held
    FROM paused, json_build_object('Says', true, 'Stock', stock, 'Waived', waived) AS word GROUP BY supplier, sku) words USING (supplier, sku);

INSERT INTO holds (supplier, source, run, digest, reason, apply, keep_selling, not_applied, gone, off_sale, lowered)
SELECT supplier, (kind = 'stock')::int, run, 0, reason, applying, released, note <> '', gone, off_sale, lowered FROM old_holds;

INSERT INTO proposals (supplier, source, gravity, sku, listed, stock, cost_micros, currency, other_part)
SELECT supplier, (kind = 'stock')::int, rank, sku, listed, stock, cost_micros, currency, other_part FROM held_offers;

INSERT INTO backfills (supplier, sku, part, gtin, url, from_file, tried_at)
SELECT supplier, sku, json_build_object('mpn', mpn), gtin, url, from_file, tried_at FROM old_backfills;

INSERT INTO decisions (step, decided_at, file_line, pair, same, taken_out, supplier_a, sku_a, part_a, supplier_b, sku_b, part_b)
SELECT step, decided_at, file_line, pair, same, taken_out, supplier_a, sku_a, json_build_object('brand', brand_a, 'mpn', mpn_a),
    supplier_b, sku_b, json_build_object('brand', brand_b, 'mpn', mpn_b) FROM old_decisions;
SELECT setval('steps', nextval('old_steps'), false);

DROP TABLE old_suppliers, old_offers, old_holds, old_backfills, old_decisions, paused, held_offers;
DROP SEQUENCE old_steps;
