-- Prices that state no currency were stored as USD, and are now of unknown currency.
-- A supplier that is stored already keeps the one that its offers have.

-- +goose Up
ALTER TABLE suppliers ADD kept_currency text NOT NULL DEFAULT '';
UPDATE suppliers s SET kept_currency = coalesce((
    SELECT currency
    FROM offers o, LATERAL (VALUES (coalesce(nullif(o.cost_currency, ''), o.list_currency))) AS stated (currency)
    WHERE o.supplier = s.name AND currency <> ''
    GROUP BY currency
    ORDER BY currency = 'USD' DESC, count(*) DESC, currency
    LIMIT 1), '');
