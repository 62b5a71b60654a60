SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.assignments (
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    product text NOT NULL COLLATE pg_catalog."C",
    tier text NOT NULL,
    link text NOT NULL,
    reason text NOT NULL,
    unsized_case boolean NOT NULL,
    backfill_gtin text,
    backfill_url text NOT NULL,
    keys bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    inferred_brand text DEFAULT ''::text NOT NULL,
    inferred_mpn text DEFAULT ''::text NOT NULL,
    inferred_pack integer DEFAULT 0 NOT NULL,
    part_brand text DEFAULT ''::text NOT NULL,
    part_mpn text DEFAULT ''::text NOT NULL,
    part_condition text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.backfills (
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    mpn text NOT NULL,
    gtin text,
    url text NOT NULL,
    from_file boolean DEFAULT false NOT NULL,
    tried_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.baseline (
    product text NOT NULL COLLATE pg_catalog."C",
    brand text NOT NULL,
    mpn text NOT NULL,
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    cost_micros bigint NOT NULL,
    currency text NOT NULL,
    stock text NOT NULL
);
CREATE TABLE public.baseline_date (
    taken_at timestamp with time zone
);
CREATE TABLE public.batches (
    id bigint NOT NULL,
    suppliers text[] NOT NULL,
    skus text[] NOT NULL,
    junk bigint[] NOT NULL,
    is_bulk boolean NOT NULL
);
ALTER TABLE public.batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.changes (
    channel text NOT NULL COLLATE pg_catalog."C",
    priority smallint NOT NULL,
    id bigint NOT NULL,
    supplier text COLLATE pg_catalog."C",
    sku text COLLATE pg_catalog."C",
    product text COLLATE pg_catalog."C",
    item text COLLATE pg_catalog."C",
    changed_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
ALTER TABLE public.changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.channels (
    name text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL,
    served_at timestamp with time zone DEFAULT now() NOT NULL,
    swept_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    retry_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    stopped boolean DEFAULT false NOT NULL,
    failing integer DEFAULT 0 NOT NULL,
    failures bigint DEFAULT 0 NOT NULL,
    error text DEFAULT ''::text NOT NULL,
    pushed bigint DEFAULT 0 NOT NULL,
    delay_seconds double precision DEFAULT 0 NOT NULL,
    last_delay double precision DEFAULT 0 NOT NULL,
    throttled boolean DEFAULT false NOT NULL
);
CREATE TABLE public.decisions (
    pair text NOT NULL COLLATE pg_catalog."C",
    file_line integer DEFAULT 0 NOT NULL,
    supplier_a text NOT NULL,
    sku_a text NOT NULL,
    supplier_b text NOT NULL,
    sku_b text NOT NULL,
    same boolean NOT NULL,
    problem text DEFAULT ''::text NOT NULL,
    decided_at timestamp with time zone DEFAULT now() NOT NULL,
    taken_out boolean DEFAULT false NOT NULL,
    brand_a text DEFAULT ''::text NOT NULL,
    mpn_a text DEFAULT ''::text NOT NULL,
    brand_b text DEFAULT ''::text NOT NULL,
    mpn_b text DEFAULT ''::text NOT NULL,
    step bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.held_offers (
    supplier text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    rank smallint NOT NULL,
    sku text NOT NULL COLLATE pg_catalog."C",
    listed boolean NOT NULL,
    stock text NOT NULL,
    cost_micros bigint NOT NULL,
    currency text NOT NULL,
    other_part text NOT NULL
);
CREATE TABLE public.holds (
    supplier text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    run bigint NOT NULL,
    reason text NOT NULL,
    digest bigint NOT NULL,
    gone integer NOT NULL,
    pausing boolean NOT NULL,
    released boolean DEFAULT false NOT NULL,
    off_sale integer DEFAULT 0 NOT NULL,
    lowered integer DEFAULT 0 NOT NULL,
    applying boolean DEFAULT false NOT NULL,
    note text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.ids (
    id text NOT NULL COLLATE pg_catalog."C",
    supplier text NOT NULL,
    brand text NOT NULL,
    mpn text NOT NULL,
    condition text NOT NULL,
    successor text NOT NULL COLLATE pg_catalog."C",
    ended_at timestamp with time zone,
    keys bigint[]
);
CREATE TABLE public.items (
    channel text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    product text NOT NULL COLLATE pg_catalog."C",
    wanted integer NOT NULL,
    acked integer,
    version bigint NOT NULL,
    priority smallint NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    sent integer,
    sent_until timestamp with time zone,
    recheck_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    refusal text DEFAULT ''::text NOT NULL,
    warning text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.learned_rules (
    id bigint NOT NULL,
    step bigint NOT NULL,
    decided_at timestamp with time zone DEFAULT now() NOT NULL,
    status text NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    brand text NOT NULL,
    supplier text NOT NULL,
    support integer NOT NULL,
    examples text[],
    evidence text NOT NULL,
    CONSTRAINT learned_rules_status_check CHECK ((status = ANY (ARRAY['accepted'::text, 'rejected'::text])))
);
ALTER TABLE public.learned_rules ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.learned_rules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.leases (
    supplier text NOT NULL COLLATE pg_catalog."C",
    work text NOT NULL,
    token text NOT NULL,
    step text DEFAULT 'fetching'::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.link_keys (
    key bigint NOT NULL,
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.listings (
    channel text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    supplier text NOT NULL COLLATE pg_catalog."C",
    offer_sku text NOT NULL COLLATE pg_catalog."C",
    product text NOT NULL COLLATE pg_catalog."C",
    pack integer NOT NULL
);
CREATE TABLE public.matching (
    only_row boolean DEFAULT true NOT NULL,
    no_default_rules boolean DEFAULT false NOT NULL,
    brandless boolean DEFAULT false NOT NULL,
    config_digest text DEFAULT ''::text NOT NULL,
    fingerprint text DEFAULT ''::text NOT NULL,
    matched_at timestamp with time zone,
    summary jsonb DEFAULT '{}'::jsonb NOT NULL,
    link_fingerprint text DEFAULT ''::text NOT NULL,
    batches_left integer DEFAULT 0 NOT NULL,
    titles boolean DEFAULT false NOT NULL,
    preferred text DEFAULT ''::text NOT NULL,
    rules_version bigint DEFAULT 0 NOT NULL,
    CONSTRAINT matching_only_row_check CHECK (only_row)
);
CREATE TABLE public.offers (
    identity_hash bigint DEFAULT 0 NOT NULL,
    detail_hash bigint DEFAULT 0 NOT NULL,
    cost_micros bigint DEFAULT 0 NOT NULL,
    list_micros bigint DEFAULT 0 NOT NULL,
    core_micros bigint DEFAULT 0 NOT NULL,
    pack bigint DEFAULT 0 NOT NULL,
    listed boolean NOT NULL,
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    stock text NOT NULL,
    cost_currency text DEFAULT ''::text NOT NULL,
    list_currency text DEFAULT ''::text NOT NULL,
    core_currency text DEFAULT ''::text NOT NULL,
    brand text DEFAULT ''::text NOT NULL,
    mpn text DEFAULT ''::text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    gtins text DEFAULT ''::text NOT NULL,
    repaired text DEFAULT ''::text NOT NULL,
    condition text DEFAULT ''::text NOT NULL,
    url text DEFAULT ''::text NOT NULL,
    extra json,
    stock_as_of timestamp with time zone,
    terms json,
    warehouses json,
    other_sku text COLLATE pg_catalog."C",
    stock_by smallint,
    other_stock text,
    other_as_of timestamp with time zone,
    dispute smallint DEFAULT 0 NOT NULL,
    stock_run bigint
)
WITH (fillfactor='90');
CREATE TABLE public.paused (
    supplier text NOT NULL COLLATE pg_catalog."C",
    sku text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    stock text DEFAULT '0'::text NOT NULL,
    waived boolean DEFAULT false NOT NULL
);
CREATE TABLE public.problems (
    run bigint NOT NULL,
    line bigint NOT NULL,
    rejected boolean NOT NULL,
    field text NOT NULL,
    cause text NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.products (
    digest bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    tier text NOT NULL,
    condition text NOT NULL,
    brand text NOT NULL,
    mpn text NOT NULL,
    title text NOT NULL,
    first_supplier text NOT NULL COLLATE pg_catalog."C",
    first_sku text NOT NULL COLLATE pg_catalog."C",
    keys text[] NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.requests (
    id bigint NOT NULL,
    task text NOT NULL
);
ALTER TABLE public.requests ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.review (
    rank integer NOT NULL,
    pair text NOT NULL COLLATE pg_catalog."C",
    supplier_a text NOT NULL COLLATE pg_catalog."C",
    sku_a text NOT NULL COLLATE pg_catalog."C",
    supplier_b text NOT NULL COLLATE pg_catalog."C",
    sku_b text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    score double precision NOT NULL,
    is_merged boolean DEFAULT true NOT NULL
);
CREATE TABLE public.review_pace (
    next_at timestamp with time zone NOT NULL,
    task text DEFAULT 'review'::text NOT NULL
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.rules (
    kind text NOT NULL,
    text text NOT NULL,
    brand text NOT NULL,
    supplier text NOT NULL,
    status text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    supplier text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    status text NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    forced boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    as_of timestamp with time zone,
    counts jsonb DEFAULT '{}'::jsonb NOT NULL,
    fetched_at timestamp with time zone,
    warnings jsonb DEFAULT '[]'::jsonb NOT NULL,
    examples jsonb DEFAULT '[]'::jsonb NOT NULL,
    file text DEFAULT ''::text NOT NULL,
    CONSTRAINT runs_kind_check CHECK ((kind = ANY (ARRAY['full'::text, 'stock'::text]))),
    CONSTRAINT runs_status_check CHECK ((status = ANY (ARRAY['running'::text, 'applied'::text, 'held'::text, 'failed'::text])))
);
ALTER TABLE public.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE public.steps
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.suggestions (
    id text NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    doubtful boolean NOT NULL,
    rules integer NOT NULL,
    merges integer NOT NULL,
    content json NOT NULL
);
CREATE TABLE public.suppliers (
    name text NOT NULL COLLATE pg_catalog."C",
    offers integer DEFAULT 0 NOT NULL,
    stock_as_of timestamp with time zone,
    complete_as_of timestamp with time zone,
    has_stock_file boolean DEFAULT false NOT NULL,
    max_stock_age interval DEFAULT '48:00:00'::interval NOT NULL,
    history jsonb,
    shapes jsonb DEFAULT '{}'::jsonb NOT NULL,
    version bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.unmatched (
    suppliers text[] NOT NULL,
    skus text[] NOT NULL
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.assignments VALUES
	('a', 'S0004', 'P0k08hrp68e9bs', 'none', 'none', 'no match', false, NULL, '', '{-5095145850240764903}', '', '', 0, 'Acme', 'K1004-28', 'new'),
	('a', 'S0005', 'Pa7qqbkxz406pr', 'none', 'none', 'no match', false, NULL, '', '{3560383535768641422}', '', '', 0, 'Acme', 'K1005-35', 'new'),
	('a', 'S0006', 'P2p5bkx5wx6bw7', 'none', 'none', 'no match', false, NULL, '', '{-1541431314551912930}', '', '', 0, 'Acme', 'K1006-42', 'new'),
	('a', 'S0007', 'Paxhv99fje9yd2', 'none', 'none', 'no match', false, NULL, '', '{-4903515965969427384}', '', '', 0, 'Acme', 'K1007-49', 'new'),
	('a', 'S0008', 'Peh7tmw7desbbs', 'none', 'none', 'no match', false, NULL, '', '{7146581093374497143}', '', '', 0, 'Acme', 'K1008-56', 'new'),
	('a', 'S0009', 'P6d368xn2geee6', 'none', 'none', 'no match', false, NULL, '', '{-3522726530256828514}', '', '', 0, 'Acme', 'K1009-63', 'new'),
	('a', 'S0010', 'P17z7d59tkbgc7', 'none', 'none', 'no match', false, NULL, '', '{-6221305098196765202}', '', '', 0, 'Acme', 'K1010-70', 'new'),
	('a', 'S0011', 'Pa197x1v5jabzq', 'none', 'none', 'no match', false, NULL, '', '{6274054825280331569}', '', '', 0, 'Acme', 'K1011-77', 'new'),
	('a', 'S0012', 'Pehk84q72s5nkh', 'none', 'none', 'no match', false, NULL, '', '{-6297282406047036034}', '', '', 0, 'Acme', 'K1012-84', 'new'),
	('a', 'S0001', 'Pajpt1y36hrh0k', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{-7434196066420646259}', '', '', 0, 'Acme', 'K1001-7', 'new'),
	('b', 'B1', 'Pajpt1y36hrh0k', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{-7434196066420646259}', '', '', 0, 'Acme', 'K10017', 'new'),
	('a', 'S0002', 'Pbdadrhze7kkzx', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{-4338451026397474175}', '', '', 0, 'Acme', 'K1002-14', 'new'),
	('b', 'B2', 'Pbdadrhze7kkzx', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{-4338451026397474175}', '', '', 0, 'Acme', 'K100214', 'new'),
	('a', 'S0003', 'Pe2y432wptf042', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{4743150671326380573}', '', '', 0, 'Acme', 'K1003-21', 'new'),
	('b', 'B3', 'Pe2y432wptf042', 'probable', 'probable', 'same brand and number but for separators', false, NULL, '', '{4743150671326380573}', '', '', 0, 'Acme', 'K100321', 'new'),
	('c', 'K1004-28', 'P6b8schn56725j', 'none', 'none', 'no match', false, NULL, '', '{-4216602445568909471}', '', '', 0, '', 'K1004-28', 'new'),
	('c', 'K1005-35', 'P0g51bwb8ym5xx', 'none', 'none', 'no match', false, NULL, '', '{1077803020235087552}', '', '', 0, '', 'K1005-35', 'new');
INSERT INTO public.baseline_date VALUES
	(NULL);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2025-01-15 17:57:21.973351'),
	(2, 1, true, '2025-01-15 17:57:21.977704'),
	(3, 2, true, '2025-01-15 17:57:22.010691'),
	(4, 3, true, '2025-01-15 17:57:22.023813'),
	(5, 4, true, '2025-01-15 17:57:22.03182'),
	(6, 5, true, '2025-01-15 17:57:22.03962'),
	(7, 6, true, '2025-01-15 17:57:22.045185'),
	(8, 7, true, '2025-01-15 17:57:22.047538');
INSERT INTO public.ids VALUES
	('Pajpt1y36hrh0k', 'a', 'Acme', 'K1001-7', 'new', '', NULL, NULL),
	('Pbdadrhze7kkzx', 'a', 'Acme', 'K1002-14', 'new', '', NULL, NULL),
	('Pe2y432wptf042', 'a', 'Acme', 'K1003-21', 'new', '', NULL, NULL);
INSERT INTO public.link_keys VALUES
	(-7434196066420646259, 'a', 'S0001'),
	(-6297282406047036034, 'a', 'S0012'),
	(-6221305098196765202, 'a', 'S0010'),
	(-5095145850240764903, 'a', 'S0004'),
	(-4903515965969427384, 'a', 'S0007'),
	(-4338451026397474175, 'a', 'S0002'),
	(-3522726530256828514, 'a', 'S0009'),
	(-1541431314551912930, 'a', 'S0006'),
	(3560383535768641422, 'a', 'S0005'),
	(4743150671326380573, 'a', 'S0003'),
	(6274054825280331569, 'a', 'S0011'),
	(7146581093374497143, 'a', 'S0008'),
	(-7434196066420646259, 'b', 'B1'),
	(-4338451026397474175, 'b', 'B2'),
	(4743150671326380573, 'b', 'B3'),
	(-4216602445568909471, 'c', 'K1004-28'),
	(1077803020235087552, 'c', 'K1005-35');
INSERT INTO public.listings VALUES
	('webhook', 'one', 'a', 'S0001', 'Pajpt1y36hrh0k', 0),
	('webhook', 'four', 'c', 'K1004-28', 'P6b8schn56725j', 0);
INSERT INTO public.matching VALUES
	(true, false, false, '', '1-5297588bc2b0ea78', '2025-01-15 17:57:22.284234+00', '{"merges": 0, "offers": 17, "splits": 0, "by_tier": {"none": 11, "exact": 0, "probable": 3, "verified": 0}, "written": 2, "products": 14}', '3.1/1-5297588bc2b0ea78/false/false/""', 0, false, '', 0);
INSERT INTO public.offers VALUES
	(-3192388586637427884, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0001', '5', 'USD', '', '', 'Acme', 'K1001-7', 'Part 1', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-1813456199507073385, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0002', '5', 'USD', '', '', 'Acme', 'K1002-14', 'Part 2', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-4436016356558854995, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0003', '5', 'USD', '', '', 'Acme', 'K1003-21', 'Part 3', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(450562296948800994, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0004', '5', 'USD', '', '', 'Acme', 'K1004-28', 'Part 4', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-4399765981813746210, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0005', '5', 'USD', '', '', 'Acme', 'K1005-35', 'Part 5', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(6774633634771122085, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0006', '5', 'USD', '', '', 'Acme', 'K1006-42', 'Part 6', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-4052370201405569519, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0007', '5', 'USD', '', '', 'Acme', 'K1007-49', 'Part 7', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-7166930242467235789, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0008', '5', 'USD', '', '', 'Acme', 'K1008-56', 'Part 8', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-3495261640934779028, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0009', '5', 'USD', '', '', 'Acme', 'K1009-63', 'Part 9', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-5504858804249618320, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0010', '5', 'USD', '', '', 'Acme', 'K1010-70', 'Part 10', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-1533124542028365183, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0011', '5', 'USD', '', '', 'Acme', 'K1011-77', 'Part 11', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-3012697535517815703, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0012', '5', 'USD', '', '', 'Acme', 'K1012-84', 'Part 12', '', '', '', '', NULL, '2025-01-15 17:57:06.254+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(2550671701273718231, -4392382604180639360, 9000000, 0, 0, 0, true, 'b', 'B1', '2', 'EUR', '', '', 'Acme', 'K10017', 'Part 1', '', '', '', '', NULL, '2025-01-15 17:57:06.254261+00', '{"MinOrder":0,"Multiple":0,"Breaks":[{"From":10,"Cost":{"Micros":8000000,"Currency":"EUR"}}]}', NULL, NULL, 0, NULL, NULL, 0, 2),
	(-1291720238560414279, -4392382604180639360, 9000000, 0, 0, 0, true, 'b', 'B2', '2', 'EUR', '', '', 'Acme', 'K100214', 'Part 2', '', '', '', '', NULL, '2025-01-15 17:57:06.254261+00', '{"MinOrder":0,"Multiple":0,"Breaks":[{"From":10,"Cost":{"Micros":8000000,"Currency":"EUR"}}]}', NULL, NULL, 0, NULL, NULL, 0, 2),
	(-2405599191520313432, -4392382604180639360, 9000000, 0, 0, 0, true, 'b', 'B3', '2', 'EUR', '', '', 'Acme', 'K100321', 'Part 3', '', '', '', '', NULL, '2025-01-15 17:57:06.254261+00', '{"MinOrder":0,"Multiple":0,"Breaks":[{"From":10,"Cost":{"Micros":8000000,"Currency":"EUR"}}]}', NULL, NULL, 0, NULL, NULL, 0, 2),
	(-3552036132003717264, -3914176177113915035, 11000000, 0, 0, 0, true, 'c', 'K1004-28', '3', 'USD', '', '', '', 'K1004-28', '', '', '', '', '', NULL, '2025-01-15 17:57:06.25432+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 3),
	(3239474153931022358, -6580207090780059135, 12000000, 0, 0, 0, true, 'c', 'K1005-35', '4', 'USD', '', '', '', 'K1005-35', '', '', '', '', '', NULL, '2025-01-15 17:57:06.25432+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 3);
INSERT INTO public.products VALUES
	(4269205225668513179, 'P0k08hrp68e9bs', 'none', 'new', 'Acme', 'K1004-28', 'Part 4', 'a', 'S0004', '{K100428,brand:ACME,sku:S0004,start:K10,start:K1004,word:4,word:ACME,word:PART}'),
	(-1185782812790230438, 'Pa7qqbkxz406pr', 'none', 'new', 'Acme', 'K1005-35', 'Part 5', 'a', 'S0005', '{K100535,brand:ACME,sku:S0005,start:K10,start:K1005,word:5,word:ACME,word:PART}'),
	(8316670094629836335, 'P2p5bkx5wx6bw7', 'none', 'new', 'Acme', 'K1006-42', 'Part 6', 'a', 'S0006', '{K100642,brand:ACME,sku:S0006,start:K10,start:K1006,word:6,word:ACME,word:PART}'),
	(908163468585791373, 'Paxhv99fje9yd2', 'none', 'new', 'Acme', 'K1007-49', 'Part 7', 'a', 'S0007', '{K100749,brand:ACME,sku:S0007,start:K10,start:K1007,word:7,word:ACME,word:PART}'),
	(3851389134515147919, 'Peh7tmw7desbbs', 'none', 'new', 'Acme', 'K1008-56', 'Part 8', 'a', 'S0008', '{K100856,brand:ACME,sku:S0008,start:K10,start:K1008,word:8,word:ACME,word:PART}'),
	(-3509712461710878026, 'P6d368xn2geee6', 'none', 'new', 'Acme', 'K1009-63', 'Part 9', 'a', 'S0009', '{K100963,brand:ACME,sku:S0009,start:K10,start:K1009,word:9,word:ACME,word:PART}'),
	(6864118733041582454, 'P17z7d59tkbgc7', 'none', 'new', 'Acme', 'K1010-70', 'Part 10', 'a', 'S0010', '{K101070,brand:ACME,sku:S0010,start:K10,start:K1010,word:10,word:ACME,word:PART}'),
	(4037917162311456262, 'Pa197x1v5jabzq', 'none', 'new', 'Acme', 'K1011-77', 'Part 11', 'a', 'S0011', '{K101177,brand:ACME,sku:S0011,start:K10,start:K1011,word:11,word:ACME,word:PART}'),
	(-4102444495666133792, 'Pehk84q72s5nkh', 'none', 'new', 'Acme', 'K1012-84', 'Part 12', 'a', 'S0012', '{K101284,brand:ACME,sku:S0012,start:K10,start:K1012,word:12,word:ACME,word:PART}'),
	(1274049432576026089, 'Pajpt1y36hrh0k', 'probable', 'new', 'Acme', 'K1001-7', 'Part 1', 'a', 'S0001', '{K10017,brand:ACME,sku:B1,sku:S0001,start:K10,start:K1001,word:1,word:ACME,word:PART}'),
	(-2120145459664858316, 'Pbdadrhze7kkzx', 'probable', 'new', 'Acme', 'K1002-14', 'Part 2', 'a', 'S0002', '{K100214,brand:ACME,sku:B2,sku:S0002,start:K10,start:K1002,word:2,word:ACME,word:PART}'),
	(-5507291131020514559, 'Pe2y432wptf042', 'probable', 'new', 'Acme', 'K1003-21', 'Part 3', 'a', 'S0003', '{K100321,brand:ACME,sku:B3,sku:S0003,start:K10,start:K1003,word:3,word:ACME,word:PART}'),
	(6089195359421318650, 'P6b8schn56725j', 'none', 'new', '', 'K1004-28', '', 'c', 'K1004-28', '{K100428,sku:K100428,start:K10,start:K1004}'),
	(7540180051950628654, 'P0g51bwb8ym5xx', 'none', 'new', '', 'K1005-35', '', 'c', 'K1005-35', '{K100535,sku:K100535,start:K10,start:K1005}');
INSERT INTO public.requests OVERRIDING SYSTEM VALUE VALUES
	(1, 'learn'),
	(2, 'review'),
	(3, 'learn'),
	(4, 'review'),
	(5, 'learn'),
	(6, 'review'),
	(7, 'sweep webhook');
INSERT INTO public.review_pace VALUES
	('1970-01-01 00:00:00+00', 'review'),
	('1970-01-01 00:00:00+00', 'learn');
INSERT INTO public.river_job VALUES
	(1, 'available', 0, 3, NULL, '2025-01-15 17:57:22.088444+00', NULL, '2025-01-15 17:57:22.088444+00', 1, '{}', NULL, NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(2, 'available', 0, 3, NULL, '2025-01-15 17:57:22.173041+00', NULL, '2025-01-15 17:57:22.173041+00', 1, '{}', NULL, NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(3, 'available', 0, 3, NULL, '2025-01-15 17:57:22.261241+00', NULL, '2025-01-15 17:57:22.261241+00', 1, '{}', NULL, NULL, 'match', '{}', 'match', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES
	('main', 1, '2025-01-15 17:57:21.919024+00'),
	('main', 2, '2025-01-15 17:57:21.926682+00'),
	('main', 3, '2025-01-15 17:57:21.940263+00'),
	('main', 4, '2025-01-15 17:57:21.941953+00'),
	('main', 5, '2025-01-15 17:57:21.946139+00'),
	('main', 6, '2025-01-15 17:57:21.959501+00'),
	('main', 7, '2025-01-15 17:57:21.962926+00'),
	('main', 8, '2025-01-15 17:57:21.970166+00');
INSERT INTO public.runs OVERRIDING SYSTEM VALUE VALUES
	(1, 'a', 'full', 'applied', '', false, '2025-01-15 17:57:22.076038+00', '2025-01-15 17:57:22.093426+00', '2025-01-15 17:57:06.254+00', '{"read": 12, "added": 12, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 17:57:22.067024+00', '["prices were taken to be in USD, as nothing tells their currency; declare it in the currency setting"]', '[{"sku": "S0001", "change": "added"}, {"sku": "S0002", "change": "added"}, {"sku": "S0003", "change": "added"}, {"sku": "S0004", "change": "added"}, {"sku": "S0005", "change": "added"}, {"sku": "S0006", "change": "added"}, {"sku": "S0007", "change": "added"}, {"sku": "S0008", "change": "added"}, {"sku": "S0009", "change": "added"}, {"sku": "S0010", "change": "added"}, {"sku": "S0011", "change": "added"}, {"sku": "S0012", "change": "added"}]', 'a.csv'),
	(2, 'b', 'full', 'applied', '', false, '2025-01-15 17:57:22.159491+00', '2025-01-15 17:57:22.177838+00', '2025-01-15 17:57:06.254261+00', '{"read": 3, "added": 3, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 17:57:22.150157+00', '[]', '[{"sku": "B1", "change": "added"}, {"sku": "B2", "change": "added"}, {"sku": "B3", "change": "added"}]', 'b.csv'),
	(3, 'c', 'full', 'applied', '', false, '2025-01-15 17:57:22.248707+00', '2025-01-15 17:57:22.265848+00', '2025-01-15 17:57:06.25432+00', '{"read": 2, "added": 2, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 17:57:22.238713+00', '["no offer has a brand; if it is in \"Výrobce\", name that for brand in the columns setting", "prices were taken to be in USD, as nothing tells their currency; declare it in the currency setting"]', '[{"sku": "K1004-28", "change": "added"}, {"sku": "K1005-35", "change": "added"}]', 'c.csv');
INSERT INTO public.suppliers VALUES
	('a', 12, '2025-01-15 17:57:06.254+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T17:57:06.254Z", "latest": "2025-01-15T17:57:06.254Z", "earliest": "2025-01-15T17:57:06.254Z"}, "date": "2025-01-15T17:57:06.254Z", "as_of": "2025-01-15T17:57:06.254Z", "digest": "18426302505285073406", "fetched": "2025-01-15T17:57:22.067024Z", "first_seen": "2025-01-15T17:57:22.067024Z", "newest_date": "2025-01-15T17:57:06.254Z", "whole_as_of": "2025-01-15T17:57:06.254Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 12, "core": 0, "cost": 12, "gtin": 0, "list": 0, "pack": 0, "brand": 12, "stock": 12, "title": 12, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost", "brand": "brand", "stock": "qty", "title": "title"}, "ends_line": true}}', 1),
	('b', 3, '2025-01-15 17:57:06.254261+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T17:57:06.254261Z", "latest": "2025-01-15T17:57:06.254261Z", "earliest": "2025-01-15T17:57:06.254261Z"}, "date": "2025-01-15T17:57:06.254261Z", "as_of": "2025-01-15T17:57:06.254261Z", "digest": "6156927635768963638", "fetched": "2025-01-15T17:57:22.150157Z", "first_seen": "2025-01-15T17:57:22.150157Z", "newest_date": "2025-01-15T17:57:06.254261Z", "whole_as_of": "2025-01-15T17:57:06.254261Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 3, "core": 0, "cost": 3, "gtin": 0, "list": 0, "pack": 0, "brand": 3, "stock": 3, "title": 3, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost EUR", "brand": "brand", "break": "price 10+", "stock": "qty", "title": "title"}, "ends_line": true}}', 1),
	('c', 2, '2025-01-15 17:57:06.25432+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T17:57:06.25432Z", "latest": "2025-01-15T17:57:06.25432Z", "earliest": "2025-01-15T17:57:06.25432Z"}, "date": "2025-01-15T17:57:06.25432Z", "as_of": "2025-01-15T17:57:06.25432Z", "digest": "11641526920376126250", "fetched": "2025-01-15T17:57:22.238713Z", "first_seen": "2025-01-15T17:57:22.238713Z", "newest_date": "2025-01-15T17:57:06.25432Z", "whole_as_of": "2025-01-15T17:57:06.25432Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 2, "core": 0, "cost": 2, "gtin": 0, "list": 0, "pack": 0, "brand": 0, "stock": 2, "title": 0, "condition": 0}, "headers": {"mpn": "MPN", "cost": "Price", "stock": "Qty"}, "ends_line": true}}', 1);
SELECT pg_catalog.setval('public.batches_id_seq', 3, true);
SELECT pg_catalog.setval('public.changes_id_seq', 1, false);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 8, true);
SELECT pg_catalog.setval('public.learned_rules_id_seq', 1, false);
SELECT pg_catalog.setval('public.requests_id_seq', 7, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 3, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 3, true);
SELECT pg_catalog.setval('public.steps', 1, true);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (supplier, sku);
ALTER TABLE ONLY public.backfills
    ADD CONSTRAINT backfills_pkey PRIMARY KEY (supplier, sku);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (channel, priority, id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (pair, file_line, step);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.held_offers
    ADD CONSTRAINT held_offers_pkey PRIMARY KEY (supplier, kind, rank, sku);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (supplier, kind);
ALTER TABLE ONLY public.ids
    ADD CONSTRAINT ids_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (channel, sku);
ALTER TABLE ONLY public.learned_rules
    ADD CONSTRAINT learned_rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (supplier, work);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (channel, sku);
ALTER TABLE ONLY public.matching
    ADD CONSTRAINT matching_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.offers
    ADD CONSTRAINT offers_pkey PRIMARY KEY (supplier, sku);
ALTER TABLE ONLY public.paused
    ADD CONSTRAINT paused_pkey PRIMARY KEY (supplier, sku, kind);
ALTER TABLE ONLY public.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.review
    ADD CONSTRAINT review_pkey PRIMARY KEY (rank);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.suggestions
    ADD CONSTRAINT suggestions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.suggestions
    ADD CONSTRAINT suggestions_rank_key UNIQUE (rank);
ALTER TABLE ONLY public.suppliers
    ADD CONSTRAINT suppliers_pkey PRIMARY KEY (name);
CREATE INDEX assignments_product ON public.assignments USING btree (product);
CREATE INDEX decisions_a ON public.decisions USING btree (supplier_a, sku_a);
CREATE INDEX decisions_b ON public.decisions USING btree (supplier_b, sku_b);
CREATE INDEX decisions_step ON public.decisions USING btree (step);
CREATE INDEX ids_keys ON public.ids USING gin (keys) WITH (fastupdate=off) WHERE (keys IS NOT NULL);
CREATE INDEX items_backlog ON public.items USING btree (channel, priority, attempts, changed_at) WHERE (acked IS DISTINCT FROM wanted);
CREATE INDEX items_noted ON public.items USING btree (channel, sku) WHERE ((refusal <> ''::text) OR (warning <> ''::text));
CREATE INDEX items_recheck ON public.items USING btree (channel, recheck_at) WHERE (recheck_at IS NOT NULL);
CREATE INDEX link_keys_key ON public.link_keys USING btree (key);
CREATE INDEX listings_offer ON public.listings USING btree (supplier, offer_sku);
CREATE INDEX listings_product_idx ON public.listings USING btree (product);
CREATE INDEX offers_other_sku ON public.offers USING btree (supplier, other_sku) WHERE (other_sku IS NOT NULL);
CREATE INDEX problems_run_idx ON public.problems USING btree (run);
CREATE INDEX products_keys ON public.products USING gin (keys);
CREATE INDEX review_order ON public.review USING btree (((- score)), supplier_a, sku_a, supplier_b, sku_b);
CREATE INDEX review_pair ON public.review USING btree (pair);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX runs_supplier_kind_id_idx ON public.runs USING btree (supplier, kind, id);
ALTER TABLE ONLY public.problems
    ADD CONSTRAINT problems_run_fkey FOREIGN KEY (run) REFERENCES public.runs(id) ON DELETE CASCADE;
