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
	('a', 'S0032', 'Pfjwp3xnmyrn9p', 'none', 'none', 'no match', false, NULL, '', '{2062334293415995025}', '', '', 0, 'Acme', 'K1032-224', 'new'),
	('d', 'S0001', 'P9ews52wy08w41', 'none', 'none', 'no match', false, NULL, '', '{7567785050720786565}', '', '', 0, 'Bolt', 'T1001-7', 'new'),
	('d', 'S0002', 'Pc5fvb4vz0kyhd', 'none', 'none', 'no match', false, NULL, '', '{1560501466442225568}', '', '', 0, 'Bolt', 'T1002-14', 'new'),
	('d', 'S0003', 'P128ze2qkv6xvx', 'none', 'none', 'no match', false, NULL, '', '{2981421308039199179}', '', '', 0, 'Bolt', 'T1003-21', 'new'),
	('d', 'S0004', 'P9vq2d3skekphv', 'none', 'none', 'no match', false, NULL, '', '{-8162976762811127792}', '', '', 0, 'Bolt', 'T1004-28', 'new'),
	('d', 'S0005', 'P3mtjeg1g4wwct', 'none', 'none', 'no match', false, NULL, '', '{-7072419982694321912}', '', '', 0, 'Bolt', 'T1005-35', 'new'),
	('d', 'S0006', 'P285dnz4rwq67e', 'none', 'none', 'no match', false, NULL, '', '{-1380126736675189685}', '', '', 0, 'Bolt', 'T1006-42', 'new'),
	('d', 'S0007', 'P613k4rjghe1f8', 'none', 'none', 'no match', false, NULL, '', '{-1374633055954259374}', '', '', 0, 'Bolt', 'T1007-49', 'new'),
	('d', 'S0008', 'Pbtrgaegc0xct5', 'none', 'none', 'no match', false, NULL, '', '{8218450772622151407}', '', '', 0, 'Bolt', 'T1008-56', 'new'),
	('d', 'S0009', 'P19prcpys8sdcs', 'none', 'none', 'no match', false, NULL, '', '{-8151933021022655227}', '', '', 0, 'Bolt', 'T1009-63', 'new'),
	('d', 'S0010', 'P1ntrv52te7fqz', 'none', 'none', 'no match', false, NULL, '', '{-5491614615378563081}', '', '', 0, 'Bolt', 'T1010-70', 'new'),
	('d', 'S0011', 'P1cmr741m19tv0', 'none', 'none', 'no match', false, NULL, '', '{2832283689140300074}', '', '', 0, 'Bolt', 'T1011-77', 'new'),
	('d', 'S0012', 'Pctv1q9d6061ge', 'none', 'none', 'no match', false, NULL, '', '{1378780081069616042}', '', '', 0, 'Bolt', 'T1012-84', 'new'),
	('d', 'S0013', 'Pb5wys394k3nx4', 'none', 'none', 'no match', false, NULL, '', '{-6398090553536480800}', '', '', 0, 'Bolt', 'T1013-91', 'new'),
	('d', 'S0014', 'P6zkcxb2wkxqwt', 'none', 'none', 'no match', false, NULL, '', '{308969352922244796}', '', '', 0, 'Bolt', 'T1014-98', 'new'),
	('a', 'S0001', 'Pajpt1y36hrh0k', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-7434196066420646259}', '', '', 0, 'Acme', 'K1001-7', 'new'),
	('b', 'S0001', 'Pajpt1y36hrh0k', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6977923327140328023,-7434196066420646259}', '', '', 0, 'Acme', 'QZ7K1001-7', 'new'),
	('c', 'S0001', 'Pajpt1y36hrh0k', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-7434196066420646259}', '', '', 0, 'Acme', 'K1001-7', 'new'),
	('a', 'S0003', 'Pe2y432wptf042', 'probable', 'probable', 'same brand and number', false, NULL, '', '{4743150671326380573}', '', '', 0, 'Acme', 'K1003-21', 'new'),
	('b', 'S0003', 'Pe2y432wptf042', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3870373757457334220,4743150671326380573}', '', '', 0, 'Acme', 'QZ7K1003-21', 'new'),
	('a', 'S0004', 'P0k08hrp68e9bs', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-5095145850240764903}', '', '', 0, 'Acme', 'K1004-28', 'new'),
	('b', 'S0004', 'P0k08hrp68e9bs', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-5095145850240764903,-2588599343288406752}', '', '', 0, 'Acme', 'QZ7K1004-28', 'new'),
	('a', 'S0005', 'Pa7qqbkxz406pr', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3560383535768641422}', '', '', 0, 'Acme', 'K1005-35', 'new'),
	('b', 'S0005', 'Pa7qqbkxz406pr', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3560383535768641422,-8647466003164937397}', '', '', 0, 'Acme', 'QZ7K1005-35', 'new'),
	('a', 'S0006', 'P2p5bkx5wx6bw7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-1541431314551912930}', '', '', 0, 'Acme', 'K1006-42', 'new'),
	('b', 'S0006', 'P2p5bkx5wx6bw7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-8916976829869113194,-1541431314551912930}', '', '', 0, 'Acme', 'QZ7K1006-42', 'new'),
	('a', 'S0007', 'Paxhv99fje9yd2', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-4903515965969427384}', '', '', 0, 'Acme', 'K1007-49', 'new'),
	('b', 'S0007', 'Paxhv99fje9yd2', 'probable', 'probable', 'same brand and number', false, NULL, '', '{2650300630354441149,-4903515965969427384}', '', '', 0, 'Acme', 'QZ7K1007-49', 'new'),
	('a', 'S0008', 'Peh7tmw7desbbs', 'probable', 'probable', 'same brand and number', false, NULL, '', '{7146581093374497143}', '', '', 0, 'Acme', 'K1008-56', 'new'),
	('b', 'S0008', 'Peh7tmw7desbbs', 'probable', 'probable', 'same brand and number', false, NULL, '', '{7146581093374497143,-2910098042120953378}', '', '', 0, 'Acme', 'QZ7K1008-56', 'new'),
	('a', 'S0009', 'P6d368xn2geee6', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-3522726530256828514}', '', '', 0, 'Acme', 'K1009-63', 'new'),
	('b', 'S0009', 'P6d368xn2geee6', 'probable', 'probable', 'same brand and number', false, NULL, '', '{8019720667414331662,-3522726530256828514}', '', '', 0, 'Acme', 'QZ7K1009-63', 'new'),
	('a', 'S0010', 'P17z7d59tkbgc7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-6221305098196765202}', '', '', 0, 'Acme', 'K1010-70', 'new'),
	('b', 'S0010', 'P17z7d59tkbgc7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{906775420051451115,-6221305098196765202}', '', '', 0, 'Acme', 'QZ7K1010-70', 'new'),
	('a', 'S0011', 'Pa197x1v5jabzq', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6274054825280331569}', '', '', 0, 'Acme', 'K1011-77', 'new'),
	('b', 'S0011', 'Pa197x1v5jabzq', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6274054825280331569,-5620279499122391870}', '', '', 0, 'Acme', 'QZ7K1011-77', 'new'),
	('a', 'S0012', 'Pehk84q72s5nkh', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-6297282406047036034}', '', '', 0, 'Acme', 'K1012-84', 'new'),
	('b', 'S0012', 'Pehk84q72s5nkh', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6053231747710408729,-6297282406047036034}', '', '', 0, 'Acme', 'QZ7K1012-84', 'new'),
	('a', 'S0013', 'Pa16apvwwsx970', 'probable', 'probable', 'same brand and number', false, NULL, '', '{4337728398370796777}', '', '', 0, 'Acme', 'K1013-91', 'new'),
	('b', 'S0013', 'Pa16apvwwsx970', 'probable', 'probable', 'same brand and number', false, NULL, '', '{4337728398370796777,-2748344113364008627}', '', '', 0, 'Acme', 'QZ7K1013-91', 'new'),
	('a', 'S0014', 'Pcrvj1a3awsf36', 'probable', 'probable', 'same brand and number', false, NULL, '', '{2714577866402174403}', '', '', 0, 'Acme', 'K1014-98', 'new'),
	('b', 'S0014', 'Pcrvj1a3awsf36', 'probable', 'probable', 'same brand and number', false, NULL, '', '{2714577866402174403,-5841596764889491064}', '', '', 0, 'Acme', 'QZ7K1014-98', 'new'),
	('a', 'S0015', 'P18vbmsrstrrdk', 'probable', 'probable', 'same brand and number', false, NULL, '', '{7925685583254322012}', '', '', 0, 'Acme', 'K1015-105', 'new'),
	('b', 'S0015', 'P18vbmsrstrrdk', 'probable', 'probable', 'same brand and number', false, NULL, '', '{7925685583254322012,-904224273043250660}', '', '', 0, 'Acme', 'QZ7K1015-105', 'new'),
	('a', 'S0016', 'Pe0ercj1bw7yn4', 'probable', 'probable', 'same brand and number', false, NULL, '', '{8046199952713139059}', '', '', 0, 'Acme', 'K1016-112', 'new'),
	('b', 'S0016', 'Pe0ercj1bw7yn4', 'probable', 'probable', 'same brand and number', false, NULL, '', '{8046199952713139059,-3915971158228634975}', '', '', 0, 'Acme', 'QZ7K1016-112', 'new'),
	('a', 'S0017', 'P4ekspdn4y27te', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-7763004069535351000}', '', '', 0, 'Acme', 'K1017-119', 'new'),
	('b', 'S0017', 'P4ekspdn4y27te', 'probable', 'probable', 'same brand and number', false, NULL, '', '{9020479616632038943,-7763004069535351000}', '', '', 0, 'Acme', 'QZ7K1017-119', 'new'),
	('a', 'S0018', 'Pakj1gxn4gykjz', 'probable', 'probable', 'same brand and number', false, NULL, '', '{1104308318626846377}', '', '', 0, 'Acme', 'K1018-126', 'new'),
	('b', 'S0018', 'Pakj1gxn4gykjz', 'probable', 'probable', 'same brand and number', false, NULL, '', '{1104308318626846377,-7048305130491811843}', '', '', 0, 'Acme', 'QZ7K1018-126', 'new'),
	('a', 'S0019', 'Pdmyr4w42dwdwg', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-3492249868475280032}', '', '', 0, 'Acme', 'K1019-133', 'new'),
	('b', 'S0019', 'Pdmyr4w42dwdwg', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-9051515710087494232,-3492249868475280032}', '', '', 0, 'Acme', 'QZ7K1019-133', 'new'),
	('a', 'S0020', 'P8rzn29xvkmprr', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-3907438844829504398}', '', '', 0, 'Acme', 'K1020-140', 'new'),
	('b', 'S0020', 'P8rzn29xvkmprr', 'probable', 'probable', 'same brand and number', false, NULL, '', '{8713810686234640690,-3907438844829504398}', '', '', 0, 'Acme', 'QZ7K1020-140', 'new'),
	('a', 'S0021', 'Pf29kb9pfd0yd1', 'probable', 'probable', 'same brand and number', false, NULL, '', '{9223071463059104312}', '', '', 0, 'Acme', 'K1021-147', 'new'),
	('b', 'S0021', 'Pf29kb9pfd0yd1', 'probable', 'probable', 'same brand and number', false, NULL, '', '{172222921777941712,9223071463059104312}', '', '', 0, 'Acme', 'QZ7K1021-147', 'new'),
	('a', 'S0022', 'Pbdhmr60vjxn2n', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-1707600362715139805}', '', '', 0, 'Acme', 'K1022-154', 'new'),
	('b', 'S0022', 'Pbdhmr60vjxn2n', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-4112356851151211427,-1707600362715139805}', '', '', 0, 'Acme', 'QZ7K1022-154', 'new'),
	('a', 'S0023', 'Pea0avjq7c4wtf', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3159548715810606325}', '', '', 0, 'Acme', 'K1023-161', 'new'),
	('b', 'S0023', 'Pea0avjq7c4wtf', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3159548715810606325,3592718271982658439}', '', '', 0, 'Acme', 'QZ7K1023-161', 'new'),
	('a', 'S0024', 'Pc34h8kshn54cn', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-248425961083524411}', '', '', 0, 'Acme', 'K1024-168', 'new'),
	('b', 'S0024', 'Pc34h8kshn54cn', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-8658854440161761357,-248425961083524411}', '', '', 0, 'Acme', 'QZ7K1024-168', 'new'),
	('a', 'S0025', 'P3yjb9dyprvfp7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-5983570376232678307}', '', '', 0, 'Acme', 'K1025-175', 'new'),
	('b', 'S0025', 'P3yjb9dyprvfp7', 'probable', 'probable', 'same brand and number', false, NULL, '', '{1170801028551791344,-5983570376232678307}', '', '', 0, 'Acme', 'QZ7K1025-175', 'new'),
	('a', 'S0026', 'Papbff7f11qjsj', 'probable', 'probable', 'same brand and number', false, NULL, '', '{9054125663190096839}', '', '', 0, 'Acme', 'K1026-182', 'new'),
	('b', 'S0026', 'Papbff7f11qjsj', 'probable', 'probable', 'same brand and number', false, NULL, '', '{9054125663190096839,-2933674449962864960}', '', '', 0, 'Acme', 'QZ7K1026-182', 'new'),
	('a', 'S0027', 'Pew049sxakv08s', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-2032518699343128678}', '', '', 0, 'Acme', 'K1027-189', 'new'),
	('b', 'S0027', 'Pew049sxakv08s', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-5685943525631378598,-2032518699343128678}', '', '', 0, 'Acme', 'QZ7K1027-189', 'new'),
	('a', 'S0028', 'Pfxw6tm0wfs67f', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6020220500144591239}', '', '', 0, 'Acme', 'K1028-196', 'new'),
	('b', 'S0028', 'Pfxw6tm0wfs67f', 'probable', 'probable', 'same brand and number', false, NULL, '', '{6020220500144591239,6919434148336609574}', '', '', 0, 'Acme', 'QZ7K1028-196', 'new'),
	('a', 'S0029', 'Pds8wj0vg603yj', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-9196363529408706116}', '', '', 0, 'Acme', 'K1029-203', 'new'),
	('b', 'S0029', 'Pds8wj0vg603yj', 'probable', 'probable', 'same brand and number', false, NULL, '', '{-9196363529408706116,-7112466834167814617}', '', '', 0, 'Acme', 'QZ7K1029-203', 'new'),
	('a', 'S0030', 'P363c5ppnvwncc', 'probable', 'probable', 'same brand and number', false, NULL, '', '{376878351307491631}', '', '', 0, 'Acme', 'K1030-210', 'new'),
	('b', 'S0030', 'P363c5ppnvwncc', 'probable', 'probable', 'same brand and number', false, NULL, '', '{376878351307491631,8626715463812834263}', '', '', 0, 'Acme', 'QZ7K1030-210', 'new'),
	('a', 'S0031', 'P5gde1gyqt5jfx', 'probable', 'probable', 'decided to be the same', false, NULL, '', '{2491018952581439238,-1397769162709531502,-766891949383267097}', '', '', 0, 'Acme', 'K1031-217', 'new'),
	('c', 'X1', 'P5gde1gyqt5jfx', 'probable', 'probable', 'decided to be the same', false, NULL, '', '{2491018952581439238,6356199237614750205,-1397769162709531502}', '', '', 0, 'Acme', 'OTHER-77', 'new'),
	('a', 'S0002', 'Pbdadrhze7kkzx', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3854161718949728329,-8299532086026313019,-7965675342509479347,-4338451026397474175}', '', '', 0, 'Acme', 'K1002-14', 'new'),
	('b', 'S0002', 'Pbdadrhze7kkzx', 'probable', 'probable', 'same brand and number', false, NULL, '', '{3854161718949728329,-8299532086026313019,-5284489759723761667,-4338451026397474175}', '', '', 0, 'Acme', 'QZ7K1002-14', 'new'),
	('c', 'S0002', 'P92x1wfbet4tjd', 'none', 'none', 'no match', false, NULL, '', '{-8299532086026313019,-7965675342509479347,-5284489759723761667,-4338451026397474175}', '', '', 0, 'Acme', 'K1002-14', 'new');
INSERT INTO public.baseline VALUES
	('Pajpt1y36hrh0k', 'Acme', 'K1001-7', 'b', 'S0001', 9000000, 'USD', '2'),
	('Pajpt1y36hrh0k', 'Acme', 'K1001-7', 'a', 'S0001', 10000000, 'USD', '5'),
	('Pajpt1y36hrh0k', 'Acme', 'K1001-7', 'c', 'S0001', 11000000, 'USD', '1'),
	('Pbdadrhze7kkzx', 'Acme', 'K1002-14', 'b', 'S0002', 9000000, 'USD', '2'),
	('Pbdadrhze7kkzx', 'Acme', 'K1002-14', 'a', 'S0002', 10000000, 'USD', '5'),
	('Pe2y432wptf042', 'Acme', 'K1003-21', 'b', 'S0003', 9000000, 'USD', '2'),
	('Pe2y432wptf042', 'Acme', 'K1003-21', 'a', 'S0003', 10000000, 'USD', '5'),
	('P0k08hrp68e9bs', 'Acme', 'K1004-28', 'b', 'S0004', 9000000, 'USD', '2'),
	('P0k08hrp68e9bs', 'Acme', 'K1004-28', 'a', 'S0004', 10000000, 'USD', '5'),
	('Pa7qqbkxz406pr', 'Acme', 'K1005-35', 'b', 'S0005', 9000000, 'USD', '2'),
	('Pa7qqbkxz406pr', 'Acme', 'K1005-35', 'a', 'S0005', 10000000, 'USD', '5'),
	('P2p5bkx5wx6bw7', 'Acme', 'K1006-42', 'b', 'S0006', 9000000, 'USD', '2'),
	('P2p5bkx5wx6bw7', 'Acme', 'K1006-42', 'a', 'S0006', 10000000, 'USD', '5'),
	('Paxhv99fje9yd2', 'Acme', 'K1007-49', 'b', 'S0007', 9000000, 'USD', '2'),
	('Paxhv99fje9yd2', 'Acme', 'K1007-49', 'a', 'S0007', 10000000, 'USD', '5'),
	('Peh7tmw7desbbs', 'Acme', 'K1008-56', 'b', 'S0008', 9000000, 'USD', '2'),
	('Peh7tmw7desbbs', 'Acme', 'K1008-56', 'a', 'S0008', 10000000, 'USD', '5'),
	('P6d368xn2geee6', 'Acme', 'K1009-63', 'b', 'S0009', 9000000, 'USD', '2'),
	('P6d368xn2geee6', 'Acme', 'K1009-63', 'a', 'S0009', 10000000, 'USD', '5'),
	('P17z7d59tkbgc7', 'Acme', 'K1010-70', 'b', 'S0010', 9000000, 'USD', '2'),
	('P17z7d59tkbgc7', 'Acme', 'K1010-70', 'a', 'S0010', 10000000, 'USD', '5'),
	('Pa197x1v5jabzq', 'Acme', 'K1011-77', 'b', 'S0011', 9000000, 'USD', '2'),
	('Pa197x1v5jabzq', 'Acme', 'K1011-77', 'a', 'S0011', 10000000, 'USD', '5'),
	('Pehk84q72s5nkh', 'Acme', 'K1012-84', 'b', 'S0012', 9000000, 'USD', '2'),
	('Pehk84q72s5nkh', 'Acme', 'K1012-84', 'a', 'S0012', 10000000, 'USD', '5'),
	('Pa16apvwwsx970', 'Acme', 'K1013-91', 'b', 'S0013', 9000000, 'USD', '2'),
	('Pa16apvwwsx970', 'Acme', 'K1013-91', 'a', 'S0013', 10000000, 'USD', '5'),
	('Pcrvj1a3awsf36', 'Acme', 'K1014-98', 'b', 'S0014', 9000000, 'USD', '2'),
	('Pcrvj1a3awsf36', 'Acme', 'K1014-98', 'a', 'S0014', 10000000, 'USD', '5'),
	('P18vbmsrstrrdk', 'Acme', 'K1015-105', 'b', 'S0015', 9000000, 'USD', '2'),
	('P18vbmsrstrrdk', 'Acme', 'K1015-105', 'a', 'S0015', 10000000, 'USD', '5'),
	('Pe0ercj1bw7yn4', 'Acme', 'K1016-112', 'b', 'S0016', 9000000, 'USD', '2'),
	('Pe0ercj1bw7yn4', 'Acme', 'K1016-112', 'a', 'S0016', 10000000, 'USD', '5'),
	('P4ekspdn4y27te', 'Acme', 'K1017-119', 'b', 'S0017', 9000000, 'USD', '2'),
	('P4ekspdn4y27te', 'Acme', 'K1017-119', 'a', 'S0017', 10000000, 'USD', '5'),
	('Pakj1gxn4gykjz', 'Acme', 'K1018-126', 'b', 'S0018', 9000000, 'USD', '2'),
	('Pakj1gxn4gykjz', 'Acme', 'K1018-126', 'a', 'S0018', 10000000, 'USD', '5'),
	('Pdmyr4w42dwdwg', 'Acme', 'K1019-133', 'b', 'S0019', 9000000, 'USD', '2'),
	('Pdmyr4w42dwdwg', 'Acme', 'K1019-133', 'a', 'S0019', 10000000, 'USD', '5'),
	('P8rzn29xvkmprr', 'Acme', 'K1020-140', 'b', 'S0020', 9000000, 'USD', '2'),
	('P8rzn29xvkmprr', 'Acme', 'K1020-140', 'a', 'S0020', 10000000, 'USD', '5'),
	('Pf29kb9pfd0yd1', 'Acme', 'K1021-147', 'b', 'S0021', 9000000, 'USD', '2'),
	('Pf29kb9pfd0yd1', 'Acme', 'K1021-147', 'a', 'S0021', 10000000, 'USD', '5'),
	('Pbdhmr60vjxn2n', 'Acme', 'K1022-154', 'b', 'S0022', 9000000, 'USD', '2'),
	('Pbdhmr60vjxn2n', 'Acme', 'K1022-154', 'a', 'S0022', 10000000, 'USD', '5'),
	('Pea0avjq7c4wtf', 'Acme', 'K1023-161', 'b', 'S0023', 9000000, 'USD', '2'),
	('Pea0avjq7c4wtf', 'Acme', 'K1023-161', 'a', 'S0023', 10000000, 'USD', '5'),
	('Pc34h8kshn54cn', 'Acme', 'K1024-168', 'b', 'S0024', 9000000, 'USD', '2'),
	('Pc34h8kshn54cn', 'Acme', 'K1024-168', 'a', 'S0024', 10000000, 'USD', '5'),
	('P3yjb9dyprvfp7', 'Acme', 'K1025-175', 'b', 'S0025', 9000000, 'USD', '2'),
	('P3yjb9dyprvfp7', 'Acme', 'K1025-175', 'a', 'S0025', 10000000, 'USD', '5'),
	('Papbff7f11qjsj', 'Acme', 'K1026-182', 'b', 'S0026', 9000000, 'USD', '2'),
	('Papbff7f11qjsj', 'Acme', 'K1026-182', 'a', 'S0026', 10000000, 'USD', '5'),
	('Pew049sxakv08s', 'Acme', 'K1027-189', 'b', 'S0027', 9000000, 'USD', '2'),
	('Pew049sxakv08s', 'Acme', 'K1027-189', 'a', 'S0027', 10000000, 'USD', '5'),
	('Pfxw6tm0wfs67f', 'Acme', 'K1028-196', 'b', 'S0028', 9000000, 'USD', '2'),
	('Pfxw6tm0wfs67f', 'Acme', 'K1028-196', 'a', 'S0028', 10000000, 'USD', '5'),
	('Pds8wj0vg603yj', 'Acme', 'K1029-203', 'b', 'S0029', 9000000, 'USD', '2'),
	('Pds8wj0vg603yj', 'Acme', 'K1029-203', 'a', 'S0029', 10000000, 'USD', '5'),
	('P363c5ppnvwncc', 'Acme', 'K1030-210', 'b', 'S0030', 9000000, 'USD', '2'),
	('P363c5ppnvwncc', 'Acme', 'K1030-210', 'a', 'S0030', 10000000, 'USD', '5'),
	('P5gde1gyqt5jfx', 'Acme', 'K1031-217', 'a', 'S0031', 10000000, 'USD', '5'),
	('P5gde1gyqt5jfx', 'Acme', 'K1031-217', 'c', 'X1', 11000000, 'USD', '4'),
	('Pfjwp3xnmyrn9p', 'Acme', 'K1032-224', 'a', 'S0032', 10000000, 'USD', '5'),
	('P92x1wfbet4tjd', 'Acme', 'K1002-14', 'c', 'S0002', 11000000, 'USD', '1'),
	('P9ews52wy08w41', 'Bolt', 'T1001-7', 'd', 'S0001', 20000000, 'USD', '3'),
	('Pc5fvb4vz0kyhd', 'Bolt', 'T1002-14', 'd', 'S0002', 20000000, 'USD', '3'),
	('P128ze2qkv6xvx', 'Bolt', 'T1003-21', 'd', 'S0003', 20000000, 'USD', '3'),
	('P9vq2d3skekphv', 'Bolt', 'T1004-28', 'd', 'S0004', 20000000, 'USD', '3'),
	('P3mtjeg1g4wwct', 'Bolt', 'T1005-35', 'd', 'S0005', 20000000, 'USD', '3'),
	('P285dnz4rwq67e', 'Bolt', 'T1006-42', 'd', 'S0006', 20000000, 'USD', '3'),
	('P613k4rjghe1f8', 'Bolt', 'T1007-49', 'd', 'S0007', 20000000, 'USD', '3'),
	('Pbtrgaegc0xct5', 'Bolt', 'T1008-56', 'd', 'S0008', 20000000, 'USD', '3'),
	('P19prcpys8sdcs', 'Bolt', 'T1009-63', 'd', 'S0009', 20000000, 'USD', '3'),
	('P1ntrv52te7fqz', 'Bolt', 'T1010-70', 'd', 'S0010', 20000000, 'USD', '3'),
	('P1cmr741m19tv0', 'Bolt', 'T1011-77', 'd', 'S0011', 20000000, 'USD', '3'),
	('Pctv1q9d6061ge', 'Bolt', 'T1012-84', 'd', 'S0012', 20000000, 'USD', '3'),
	('Pb5wys394k3nx4', 'Bolt', 'T1013-91', 'd', 'S0013', 20000000, 'USD', '3'),
	('P6zkcxb2wkxqwt', 'Bolt', 'T1014-98', 'd', 'S0014', 20000000, 'USD', '3');
INSERT INTO public.baseline_date VALUES
	('2025-01-15 09:24:23.416168+00');
INSERT INTO public.decisions VALUES
	('R5gde1gyqt5jfxfapvktq7yek77', 0, 'a', 'S0031', 'c', 'X1', true, '', '2025-01-15 09:24:20.3663+00', false, 'Acme', 'K1031-217', 'Acme', 'OTHER-77', 3),
	('R3az5vn72egm29bdadrhze7kkzx', 0, 'c', 'S0002', 'a', 'S0002', false, '', '2025-01-15 09:24:21.387963+00', true, 'Acme', 'K1002-14', 'Acme', 'K1002-14', 4),
	('R3az5vn72egm2992x1wfbet4tjd', 0, 'c', 'S0002', 'b', 'S0002', false, '', '2025-01-15 09:24:21.387963+00', true, 'Acme', 'K1002-14', 'Acme', 'QZ7K1002-14', 4);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2025-01-15 09:24:11.428247'),
	(2, 1, true, '2025-01-15 09:24:11.433537'),
	(3, 2, true, '2025-01-15 09:24:11.476043'),
	(4, 3, true, '2025-01-15 09:24:11.493032'),
	(5, 4, true, '2025-01-15 09:24:11.503965'),
	(6, 5, true, '2025-01-15 09:24:11.515309'),
	(7, 6, true, '2025-01-15 09:24:11.523049'),
	(8, 7, true, '2025-01-15 09:24:11.526183');
INSERT INTO public.held_offers VALUES
	('d', 'full', 0, 'S0008', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0009', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0010', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0006', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0011', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0012', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0013', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0014', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0003', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0004', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0005', false, '0', 20000000, 'USD', ''),
	('d', 'full', 0, 'S0007', false, '0', 20000000, 'USD', '');
INSERT INTO public.holds VALUES
	('d', 'full', 6, 'the feed shrinks: it delists 12 of 14 offers (86%; the limit is 30%)', -1590215663150163459, 12, true, false, 12, 0, false, '');
INSERT INTO public.ids VALUES
	('Pajpt1y36hrh0k', 'a', 'Acme', 'K1001-7', 'new', '', NULL, NULL),
	('Pe2y432wptf042', 'a', 'Acme', 'K1003-21', 'new', '', NULL, NULL),
	('P0k08hrp68e9bs', 'a', 'Acme', 'K1004-28', 'new', '', NULL, NULL),
	('Pa7qqbkxz406pr', 'a', 'Acme', 'K1005-35', 'new', '', NULL, NULL),
	('P2p5bkx5wx6bw7', 'a', 'Acme', 'K1006-42', 'new', '', NULL, NULL),
	('Paxhv99fje9yd2', 'a', 'Acme', 'K1007-49', 'new', '', NULL, NULL),
	('Peh7tmw7desbbs', 'a', 'Acme', 'K1008-56', 'new', '', NULL, NULL),
	('P6d368xn2geee6', 'a', 'Acme', 'K1009-63', 'new', '', NULL, NULL),
	('P17z7d59tkbgc7', 'a', 'Acme', 'K1010-70', 'new', '', NULL, NULL),
	('Pa197x1v5jabzq', 'a', 'Acme', 'K1011-77', 'new', '', NULL, NULL),
	('Pehk84q72s5nkh', 'a', 'Acme', 'K1012-84', 'new', '', NULL, NULL),
	('Pa16apvwwsx970', 'a', 'Acme', 'K1013-91', 'new', '', NULL, NULL),
	('Pcrvj1a3awsf36', 'a', 'Acme', 'K1014-98', 'new', '', NULL, NULL),
	('P18vbmsrstrrdk', 'a', 'Acme', 'K1015-105', 'new', '', NULL, NULL),
	('Pe0ercj1bw7yn4', 'a', 'Acme', 'K1016-112', 'new', '', NULL, NULL),
	('P4ekspdn4y27te', 'a', 'Acme', 'K1017-119', 'new', '', NULL, NULL),
	('Pakj1gxn4gykjz', 'a', 'Acme', 'K1018-126', 'new', '', NULL, NULL),
	('Pdmyr4w42dwdwg', 'a', 'Acme', 'K1019-133', 'new', '', NULL, NULL),
	('P8rzn29xvkmprr', 'a', 'Acme', 'K1020-140', 'new', '', NULL, NULL),
	('Pf29kb9pfd0yd1', 'a', 'Acme', 'K1021-147', 'new', '', NULL, NULL),
	('Pbdhmr60vjxn2n', 'a', 'Acme', 'K1022-154', 'new', '', NULL, NULL),
	('Pea0avjq7c4wtf', 'a', 'Acme', 'K1023-161', 'new', '', NULL, NULL),
	('Pc34h8kshn54cn', 'a', 'Acme', 'K1024-168', 'new', '', NULL, NULL),
	('P3yjb9dyprvfp7', 'a', 'Acme', 'K1025-175', 'new', '', NULL, NULL),
	('Papbff7f11qjsj', 'a', 'Acme', 'K1026-182', 'new', '', NULL, NULL),
	('Pew049sxakv08s', 'a', 'Acme', 'K1027-189', 'new', '', NULL, NULL),
	('Pfxw6tm0wfs67f', 'a', 'Acme', 'K1028-196', 'new', '', NULL, NULL),
	('Pds8wj0vg603yj', 'a', 'Acme', 'K1029-203', 'new', '', NULL, NULL),
	('P363c5ppnvwncc', 'a', 'Acme', 'K1030-210', 'new', '', NULL, NULL),
	('P03qr13vgas682', 'a', 'Acme', 'K1026-182', 'new', 'Papbff7f11qjsj', '2025-01-15 09:24:17.221428+00', '{9054125663190096839}'),
	('P0cwyj1meagm5f', 'a', 'Acme', 'K1004-28', 'new', 'P0k08hrp68e9bs', '2025-01-15 09:24:17.221444+00', '{-5095145850240764903}'),
	('P132t8p68fcj2c', 'a', 'Acme', 'K1005-35', 'new', 'Pa7qqbkxz406pr', '2025-01-15 09:24:17.221446+00', '{3560383535768641422}'),
	('P1detjbk8eehc2', 'a', 'Acme', 'K1017-119', 'new', 'P4ekspdn4y27te', '2025-01-15 09:24:17.221449+00', '{-7763004069535351000}'),
	('P1k6k8e2cnrvav', 'a', 'Acme', 'K1006-42', 'new', 'P2p5bkx5wx6bw7', '2025-01-15 09:24:17.221452+00', '{-1541431314551912930}'),
	('P1vc59yrxv2ced', 'a', 'Acme', 'K1010-70', 'new', 'P17z7d59tkbgc7', '2025-01-15 09:24:17.221454+00', '{-6221305098196765202}'),
	('P2m2fnddg2t078', 'a', 'Acme', 'K1023-161', 'new', 'Pea0avjq7c4wtf', '2025-01-15 09:24:17.221457+00', '{3159548715810606325}'),
	('P3219cp0kg2shp', 'a', 'Acme', 'K1008-56', 'new', 'Peh7tmw7desbbs', '2025-01-15 09:24:17.221459+00', '{7146581093374497143}'),
	('P3cz6203c0h0kq', 'a', 'Acme', 'K1014-98', 'new', 'Pcrvj1a3awsf36', '2025-01-15 09:24:17.221462+00', '{2714577866402174403}'),
	('P3t0cazs297cxg', 'a', 'Acme', 'K1024-168', 'new', 'Pc34h8kshn54cn', '2025-01-15 09:24:17.221464+00', '{-248425961083524411}'),
	('P4xpa6t9f0n4qn', 'a', 'Acme', 'K1027-189', 'new', 'Pew049sxakv08s', '2025-01-15 09:24:17.221466+00', '{-2032518699343128678}'),
	('P57ab1fr51vhtk', 'a', 'Acme', 'K1029-203', 'new', 'Pds8wj0vg603yj', '2025-01-15 09:24:17.221469+00', '{-9196363529408706116}'),
	('P5pw9bc67wc1g4', 'a', 'Acme', 'K1016-112', 'new', 'Pe0ercj1bw7yn4', '2025-01-15 09:24:17.221471+00', '{8046199952713139059}'),
	('P6ckf3p5bst09s', 'a', 'Acme', 'K1007-49', 'new', 'Paxhv99fje9yd2', '2025-01-15 09:24:17.221473+00', '{-4903515965969427384}'),
	('P8b3jwfe4whqrh', 'a', 'Acme', 'K1028-196', 'new', 'Pfxw6tm0wfs67f', '2025-01-15 09:24:17.221475+00', '{6020220500144591239}'),
	('P8cdbrjmqb3a7s', 'a', 'Acme', 'K1011-77', 'new', 'Pa197x1v5jabzq', '2025-01-15 09:24:17.221479+00', '{6274054825280331569}'),
	('P8z0wnen10qekc', 'a', 'Acme', 'K1012-84', 'new', 'Pehk84q72s5nkh', '2025-01-15 09:24:17.221481+00', '{-6297282406047036034}'),
	('Pa1gw13s0a9r74', 'a', 'Acme', 'K1001-7', 'new', 'Pajpt1y36hrh0k', '2025-01-15 09:24:17.221486+00', '{-7434196066420646259}'),
	('Pb2jkj7p5nyk37', 'a', 'Acme', 'K1013-91', 'new', 'Pa16apvwwsx970', '2025-01-15 09:24:17.221488+00', '{4337728398370796777}'),
	('Pb59be3tqh9cnb', 'a', 'Acme', 'K1021-147', 'new', 'Pf29kb9pfd0yd1', '2025-01-15 09:24:17.22149+00', '{9223071463059104312}'),
	('Pb5e3s0gbctq34', 'a', 'Acme', 'K1015-105', 'new', 'P18vbmsrstrrdk', '2025-01-15 09:24:17.221492+00', '{7925685583254322012}'),
	('Pbgb1v80qftvqs', 'a', 'Acme', 'K1009-63', 'new', 'P6d368xn2geee6', '2025-01-15 09:24:17.221494+00', '{-3522726530256828514}'),
	('Pbxad5yvm87f06', 'a', 'Acme', 'K1022-154', 'new', 'Pbdhmr60vjxn2n', '2025-01-15 09:24:17.221497+00', '{-1707600362715139805}'),
	('Pc4ntjapkwpr1x', 'a', 'Acme', 'K1030-210', 'new', 'P363c5ppnvwncc', '2025-01-15 09:24:17.221499+00', '{376878351307491631}'),
	('Pcvvwfb1q03t5w', 'a', 'Acme', 'K1019-133', 'new', 'Pdmyr4w42dwdwg', '2025-01-15 09:24:17.221502+00', '{-3492249868475280032}'),
	('Pdqq88t2hfm70w', 'a', 'Acme', 'K1003-21', 'new', 'Pe2y432wptf042', '2025-01-15 09:24:17.221505+00', '{4743150671326380573}'),
	('Peve85qabnca9k', 'a', 'Acme', 'K1025-175', 'new', 'P3yjb9dyprvfp7', '2025-01-15 09:24:17.221507+00', '{-5983570376232678307}'),
	('Peynbmyhr8cyt7', 'a', 'Acme', 'K1018-126', 'new', 'Pakj1gxn4gykjz', '2025-01-15 09:24:17.221509+00', '{1104308318626846377}'),
	('Pfyr9szcffea79', 'a', 'Acme', 'K1020-140', 'new', 'P8rzn29xvkmprr', '2025-01-15 09:24:17.221512+00', '{-3907438844829504398}'),
	('P5gde1gyqt5jfx', 'a', 'Acme', 'K1031-217', 'new', '', NULL, NULL),
	('Pfapvktq7yek77', 'c', 'Acme', 'OTHER-77', 'new', 'P5gde1gyqt5jfx', '2025-01-15 09:24:20.390552+00', '{2491018952581439238,6356199237614750205,-1397769162709531502,-766891949383267097}'),
	('Pbdadrhze7kkzx', 'a', 'Acme', 'K1002-14', 'new', '', NULL, NULL),
	('P92x1wfbet4tjd', 'a', 'Acme', 'K1002-14', 'new', '', NULL, NULL),
	('Pfjwp3xnmyrn9p', 'a', 'Acme', 'K1032-224', 'new', '', '2025-01-15 09:24:24.552645+00', '{2062334293415995025}');
INSERT INTO public.learned_rules OVERRIDING SYSTEM VALUE VALUES
	(1, 2, '2025-01-15 09:24:17.185297+00', 'accepted', 'prefix', 'QZ7', 'Acme', 'b', 30, '{"K1001-7 = QZ7K1001-7","K1011-77 = QZ7K1011-77","K1021-147 = QZ7K1021-147"}', 'a''s 32 Acme numbers and b''s 30 Acme numbers that start QZ7 share 30, where fewer than 1 would by chance');
INSERT INTO public.link_keys VALUES
	(-9196363529408706116, 'a', 'S0029'),
	(-7763004069535351000, 'a', 'S0017'),
	(-7434196066420646259, 'a', 'S0001'),
	(-6297282406047036034, 'a', 'S0012'),
	(-6221305098196765202, 'a', 'S0010'),
	(-5983570376232678307, 'a', 'S0025'),
	(-5095145850240764903, 'a', 'S0004'),
	(-4903515965969427384, 'a', 'S0007'),
	(-4338451026397474175, 'a', 'S0002'),
	(-3907438844829504398, 'a', 'S0020'),
	(-3522726530256828514, 'a', 'S0009'),
	(-3492249868475280032, 'a', 'S0019'),
	(-2032518699343128678, 'a', 'S0027'),
	(-1707600362715139805, 'a', 'S0022'),
	(-1541431314551912930, 'a', 'S0006'),
	(-1397769162709531502, 'a', 'S0031'),
	(-248425961083524411, 'a', 'S0024'),
	(376878351307491631, 'a', 'S0030'),
	(1104308318626846377, 'a', 'S0018'),
	(2062334293415995025, 'a', 'S0032'),
	(2714577866402174403, 'a', 'S0014'),
	(3159548715810606325, 'a', 'S0023'),
	(3560383535768641422, 'a', 'S0005'),
	(4337728398370796777, 'a', 'S0013'),
	(4743150671326380573, 'a', 'S0003'),
	(6020220500144591239, 'a', 'S0028'),
	(6274054825280331569, 'a', 'S0011'),
	(7146581093374497143, 'a', 'S0008'),
	(7925685583254322012, 'a', 'S0015'),
	(8046199952713139059, 'a', 'S0016'),
	(9054125663190096839, 'a', 'S0026'),
	(9223071463059104312, 'a', 'S0021'),
	(-9051515710087494232, 'b', 'S0019'),
	(-8916976829869113194, 'b', 'S0006'),
	(-8658854440161761357, 'b', 'S0024'),
	(-8647466003164937397, 'b', 'S0005'),
	(-8299532086026313019, 'b', 'S0002'),
	(-7112466834167814617, 'b', 'S0029'),
	(-7048305130491811843, 'b', 'S0018'),
	(-5841596764889491064, 'b', 'S0014'),
	(-5685943525631378598, 'b', 'S0027'),
	(-5620279499122391870, 'b', 'S0011'),
	(-4112356851151211427, 'b', 'S0022'),
	(-3915971158228634975, 'b', 'S0016'),
	(-2933674449962864960, 'b', 'S0026'),
	(-2910098042120953378, 'b', 'S0008'),
	(-2748344113364008627, 'b', 'S0013'),
	(-2588599343288406752, 'b', 'S0004'),
	(-904224273043250660, 'b', 'S0015'),
	(172222921777941712, 'b', 'S0021'),
	(906775420051451115, 'b', 'S0010'),
	(1170801028551791344, 'b', 'S0025'),
	(2650300630354441149, 'b', 'S0007'),
	(3592718271982658439, 'b', 'S0023'),
	(3870373757457334220, 'b', 'S0003'),
	(6053231747710408729, 'b', 'S0012'),
	(6919434148336609574, 'b', 'S0028'),
	(6977923327140328023, 'b', 'S0001'),
	(8019720667414331662, 'b', 'S0009'),
	(8626715463812834263, 'b', 'S0030'),
	(8713810686234640690, 'b', 'S0020'),
	(9020479616632038943, 'b', 'S0017'),
	(-7434196066420646259, 'c', 'S0001'),
	(-4338451026397474175, 'c', 'S0002'),
	(2491018952581439238, 'c', 'X1'),
	(-8162976762811127792, 'd', 'S0004'),
	(-8151933021022655227, 'd', 'S0009'),
	(-7072419982694321912, 'd', 'S0005'),
	(-6398090553536480800, 'd', 'S0013'),
	(-5491614615378563081, 'd', 'S0010'),
	(-1380126736675189685, 'd', 'S0006'),
	(-1374633055954259374, 'd', 'S0007'),
	(308969352922244796, 'd', 'S0014'),
	(1378780081069616042, 'd', 'S0012'),
	(1560501466442225568, 'd', 'S0002'),
	(2832283689140300074, 'd', 'S0011'),
	(2981421308039199179, 'd', 'S0003'),
	(7567785050720786565, 'd', 'S0001'),
	(8218450772622151407, 'd', 'S0008'),
	(-9196363529408706116, 'b', 'S0029'),
	(-7763004069535351000, 'b', 'S0017'),
	(-7434196066420646259, 'b', 'S0001'),
	(-6297282406047036034, 'b', 'S0012'),
	(-6221305098196765202, 'b', 'S0010'),
	(-5983570376232678307, 'b', 'S0025'),
	(-5095145850240764903, 'b', 'S0004'),
	(-4903515965969427384, 'b', 'S0007'),
	(-4338451026397474175, 'b', 'S0002'),
	(-3907438844829504398, 'b', 'S0020'),
	(-3522726530256828514, 'b', 'S0009'),
	(-3492249868475280032, 'b', 'S0019'),
	(-2032518699343128678, 'b', 'S0027'),
	(-1707600362715139805, 'b', 'S0022'),
	(-1541431314551912930, 'b', 'S0006'),
	(-248425961083524411, 'b', 'S0024'),
	(376878351307491631, 'b', 'S0030'),
	(1104308318626846377, 'b', 'S0018'),
	(2714577866402174403, 'b', 'S0014'),
	(3159548715810606325, 'b', 'S0023'),
	(3560383535768641422, 'b', 'S0005'),
	(4337728398370796777, 'b', 'S0013'),
	(4743150671326380573, 'b', 'S0003'),
	(6020220500144591239, 'b', 'S0028'),
	(6274054825280331569, 'b', 'S0011'),
	(7146581093374497143, 'b', 'S0008'),
	(7925685583254322012, 'b', 'S0015'),
	(8046199952713139059, 'b', 'S0016'),
	(9054125663190096839, 'b', 'S0026'),
	(9223071463059104312, 'b', 'S0021'),
	(-1397769162709531502, 'c', 'X1'),
	(-766891949383267097, 'a', 'S0031'),
	(2491018952581439238, 'a', 'S0031'),
	(6356199237614750205, 'c', 'X1'),
	(-8299532086026313019, 'a', 'S0002'),
	(-8299532086026313019, 'c', 'S0002'),
	(-7965675342509479347, 'a', 'S0002'),
	(-7965675342509479347, 'c', 'S0002'),
	(-5284489759723761667, 'c', 'S0002'),
	(-5284489759723761667, 'b', 'S0002'),
	(3854161718949728329, 'b', 'S0002'),
	(3854161718949728329, 'a', 'S0002');
INSERT INTO public.listings VALUES
	('webhook', 'by-y', '', '', 'P5gde1gyqt5jfx', 0),
	('webhook', 'returns', 'a', 'S0032', 'Pfjwp3xnmyrn9p', 0),
	('webhook', 'bolt', 'd', 'S0009', 'P19prcpys8sdcs', 0),
	('webhook', 'one', 'a', 'S0001', 'Pajpt1y36hrh0k', 0),
	('webhook', 'two', 'a', 'S0002', 'Pbdadrhze7kkzx', 0),
	('webhook', 'by-x', '', '', 'P5gde1gyqt5jfx', 0);
INSERT INTO public.matching VALUES
	(true, false, false, '94eb62dfa8106b41', '1-039740562316a11c', '2025-01-15 09:24:24.553939+00', '{"merges": 0, "offers": 78, "splits": 0, "by_tier": {"none": 15, "exact": 0, "probable": 31, "verified": 0}, "written": 0, "products": 46}', '3.1/1-039740562316a11c/false/false/""', 0, false, '', 1);
INSERT INTO public.offers VALUES
	(5167195695325988291, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0002', '5', 'USD', '', '', 'Acme', 'K1002-14', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(8186673265054443341, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0003', '5', 'USD', '', '', 'Acme', 'K1003-21', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-4925849321260537778, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0004', '5', 'USD', '', '', 'Acme', 'K1004-28', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-2673305898279570531, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0005', '5', 'USD', '', '', 'Acme', 'K1005-35', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-7657863565312765497, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0006', '5', 'USD', '', '', 'Acme', 'K1006-42', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-2114643413909457721, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0007', '5', 'USD', '', '', 'Acme', 'K1007-49', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-7235289537999789449, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0008', '5', 'USD', '', '', 'Acme', 'K1008-56', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(1969189516814608153, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0009', '5', 'USD', '', '', 'Acme', 'K1009-63', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-8385462741370174539, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0010', '5', 'USD', '', '', 'Acme', 'K1010-70', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-1329158147941808572, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0011', '5', 'USD', '', '', 'Acme', 'K1011-77', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-7433490418404462860, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0012', '5', 'USD', '', '', 'Acme', 'K1012-84', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(6068399722321328424, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0013', '5', 'USD', '', '', 'Acme', 'K1013-91', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(2203473252370931410, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0014', '5', 'USD', '', '', 'Acme', 'K1014-98', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(2495577968101694542, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0015', '5', 'USD', '', '', 'Acme', 'K1015-105', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(853784313041876278, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0016', '5', 'USD', '', '', 'Acme', 'K1016-112', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-249832890168335362, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0017', '5', 'USD', '', '', 'Acme', 'K1017-119', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(5904246767831066175, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0018', '5', 'USD', '', '', 'Acme', 'K1018-126', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(8796972473499146553, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0019', '5', 'USD', '', '', 'Acme', 'K1019-133', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-1321292995185122273, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0020', '5', 'USD', '', '', 'Acme', 'K1020-140', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(6900811612548636022, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0021', '5', 'USD', '', '', 'Acme', 'K1021-147', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(1506943556581078011, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0022', '5', 'USD', '', '', 'Acme', 'K1022-154', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(3226584261933801253, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0023', '5', 'USD', '', '', 'Acme', 'K1023-161', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(3880729947633932045, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0024', '5', 'USD', '', '', 'Acme', 'K1024-168', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(1194550903242790465, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0025', '5', 'USD', '', '', 'Acme', 'K1025-175', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-7518759880101433782, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0026', '5', 'USD', '', '', 'Acme', 'K1026-182', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-694749845767108516, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0027', '5', 'USD', '', '', 'Acme', 'K1027-189', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(2526836264634563717, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0028', '5', 'USD', '', '', 'Acme', 'K1028-196', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-5585965716743756773, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0029', '5', 'USD', '', '', 'Acme', 'K1029-203', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-9120784805076388369, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0030', '5', 'USD', '', '', 'Acme', 'K1030-210', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(1640180997867423946, -9172633505518727567, 10000000, 0, 0, 0, true, 'a', 'S0031', '5', 'USD', '', '', 'Acme', 'K1031-217', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-8744540621440326862, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0001', '2', 'USD', '', '', 'Acme', 'QZ7K1001-7', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(112362078957496061, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0002', '2', 'USD', '', '', 'Acme', 'QZ7K1002-14', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-2313802526021521149, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0003', '2', 'USD', '', '', 'Acme', 'QZ7K1003-21', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(741749844985664193, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0004', '2', 'USD', '', '', 'Acme', 'QZ7K1004-28', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-4272512627279126097, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0005', '2', 'USD', '', '', 'Acme', 'QZ7K1005-35', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(6755198331329225803, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0006', '2', 'USD', '', '', 'Acme', 'QZ7K1006-42', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-1540562876199197937, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0007', '2', 'USD', '', '', 'Acme', 'QZ7K1007-49', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-2300999249627233194, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0008', '2', 'USD', '', '', 'Acme', 'QZ7K1008-56', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-7048782944795484185, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0009', '2', 'USD', '', '', 'Acme', 'QZ7K1009-63', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-1725194417762564389, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0010', '2', 'USD', '', '', 'Acme', 'QZ7K1010-70', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(7445093849287079541, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0011', '2', 'USD', '', '', 'Acme', 'QZ7K1011-77', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(4845620257797483396, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0012', '2', 'USD', '', '', 'Acme', 'QZ7K1012-84', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-3239144533708167190, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0013', '2', 'USD', '', '', 'Acme', 'QZ7K1013-91', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(3893822784035114441, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0014', '2', 'USD', '', '', 'Acme', 'QZ7K1014-98', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(8819360104778374772, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0015', '2', 'USD', '', '', 'Acme', 'QZ7K1015-105', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(1601210510959211564, -6580207090780059135, 12000000, 0, 0, 0, true, 'a', 'S0001', '5', 'USD', '', '', 'Acme', 'K1001-7', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.308408+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 1),
	(-1160626484721934491, -9172633505518727567, 10000000, 0, 0, 0, false, 'a', 'S0032', '0', 'USD', '', '', 'Acme', 'K1032-224', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:24.433267+00', NULL, NULL, NULL, 0, NULL, NULL, 2, 5),
	(-1309752470636007320, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0016', '2', 'USD', '', '', 'Acme', 'QZ7K1016-112', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-314267415688510569, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0017', '2', 'USD', '', '', 'Acme', 'QZ7K1017-119', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(8296937638342139460, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0018', '2', 'USD', '', '', 'Acme', 'QZ7K1018-126', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-6212765984334617836, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0019', '2', 'USD', '', '', 'Acme', 'QZ7K1019-133', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-782967335314751847, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0020', '2', 'USD', '', '', 'Acme', 'QZ7K1020-140', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-6832748272757757331, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0021', '2', 'USD', '', '', 'Acme', 'QZ7K1021-147', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-7309339515990595977, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0022', '2', 'USD', '', '', 'Acme', 'QZ7K1022-154', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(6199915148208521743, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0023', '2', 'USD', '', '', 'Acme', 'QZ7K1023-161', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(1433671790611595998, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0024', '2', 'USD', '', '', 'Acme', 'QZ7K1024-168', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-8556468933291380663, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0025', '2', 'USD', '', '', 'Acme', 'QZ7K1025-175', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-1056312764335037404, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0026', '2', 'USD', '', '', 'Acme', 'QZ7K1026-182', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-2811889751158743629, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0027', '2', 'USD', '', '', 'Acme', 'QZ7K1027-189', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-1412179460456302974, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0028', '2', 'USD', '', '', 'Acme', 'QZ7K1028-196', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-6428464266017821242, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0029', '2', 'USD', '', '', 'Acme', 'QZ7K1029-203', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(-7033781920298945334, -7818893946248525932, 9000000, 0, 0, 0, true, 'b', 'S0030', '2', 'USD', '', '', 'Acme', 'QZ7K1030-210', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.31262+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 2),
	(1601210510959211564, -3914176177113915035, 11000000, 0, 0, 0, true, 'c', 'S0001', '1', 'USD', '', '', 'Acme', 'K1001-7', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.316716+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 3),
	(5167195695325988291, -3914176177113915035, 11000000, 0, 0, 0, true, 'c', 'S0002', '1', 'USD', '', '', 'Acme', 'K1002-14', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.316716+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 3),
	(140456184675810249, -3914176177113915035, 11000000, 0, 0, 0, true, 'c', 'X1', '4', 'USD', '', '', 'Acme', 'OTHER-77', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.316716+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 3),
	(-145984083423647304, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0001', '3', 'USD', '', '', 'Bolt', 'T1001-7', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-8342882861759689379, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0002', '3', 'USD', '', '', 'Bolt', 'T1002-14', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(3054047838792689379, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0003', '3', 'USD', '', '', 'Bolt', 'T1003-21', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-354320687609679957, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0004', '3', 'USD', '', '', 'Bolt', 'T1004-28', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-3773652817614399579, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0005', '3', 'USD', '', '', 'Bolt', 'T1005-35', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(1219499882734799598, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0006', '3', 'USD', '', '', 'Bolt', 'T1006-42', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-1372455291316647882, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0007', '3', 'USD', '', '', 'Bolt', 'T1007-49', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-6051858926256321421, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0008', '3', 'USD', '', '', 'Bolt', 'T1008-56', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(1980000302732671315, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0009', '3', 'USD', '', '', 'Bolt', 'T1009-63', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(6628102209237811634, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0010', '3', 'USD', '', '', 'Bolt', 'T1010-70', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(1981416757151112920, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0011', '3', 'USD', '', '', 'Bolt', 'T1011-77', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(4344280613957772266, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0012', '3', 'USD', '', '', 'Bolt', 'T1012-84', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(-7020666169102991614, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0013', '3', 'USD', '', '', 'Bolt', 'T1013-91', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4),
	(6549064044209091939, -8160429059017243781, 20000000, 0, 0, 0, true, 'd', 'S0014', '3', 'USD', '', '', 'Bolt', 'T1014-98', 'Part', '', '', '', '', NULL, '2025-01-15 09:24:11.320453+00', NULL, NULL, NULL, 0, NULL, NULL, 0, 4);
INSERT INTO public.paused VALUES
	('d', 'S0007', 'full', '0', false),
	('d', 'S0008', 'full', '0', false),
	('d', 'S0009', 'full', '0', false),
	('d', 'S0010', 'full', '0', false),
	('d', 'S0006', 'full', '0', false),
	('d', 'S0011', 'full', '0', false),
	('d', 'S0012', 'full', '0', false),
	('d', 'S0013', 'full', '0', false),
	('d', 'S0014', 'full', '0', false),
	('d', 'S0003', 'full', '0', false),
	('d', 'S0004', 'full', '0', false),
	('d', 'S0005', 'full', '0', false);
INSERT INTO public.products VALUES
	(-1938904520108383476, 'P9ews52wy08w41', 'none', 'new', 'Bolt', 'T1001-7', 'Part', 'd', 'S0001', '{T10017,brand:BOLT,sku:S0001,start:T10,start:T1001,word:BOLT,word:PART}'),
	(6917471443291207735, 'Pc5fvb4vz0kyhd', 'none', 'new', 'Bolt', 'T1002-14', 'Part', 'd', 'S0002', '{T100214,brand:BOLT,sku:S0002,start:T10,start:T1002,word:BOLT,word:PART}'),
	(4888144713340699134, 'P128ze2qkv6xvx', 'none', 'new', 'Bolt', 'T1003-21', 'Part', 'd', 'S0003', '{T100321,brand:BOLT,sku:S0003,start:T10,start:T1003,word:BOLT,word:PART}'),
	(5477748982129430723, 'P9vq2d3skekphv', 'none', 'new', 'Bolt', 'T1004-28', 'Part', 'd', 'S0004', '{T100428,brand:BOLT,sku:S0004,start:T10,start:T1004,word:BOLT,word:PART}'),
	(-8040973646328842600, 'P3mtjeg1g4wwct', 'none', 'new', 'Bolt', 'T1005-35', 'Part', 'd', 'S0005', '{T100535,brand:BOLT,sku:S0005,start:T10,start:T1005,word:BOLT,word:PART}'),
	(-8706457345683760898, 'P285dnz4rwq67e', 'none', 'new', 'Bolt', 'T1006-42', 'Part', 'd', 'S0006', '{T100642,brand:BOLT,sku:S0006,start:T10,start:T1006,word:BOLT,word:PART}'),
	(-6278442829711274489, 'P613k4rjghe1f8', 'none', 'new', 'Bolt', 'T1007-49', 'Part', 'd', 'S0007', '{T100749,brand:BOLT,sku:S0007,start:T10,start:T1007,word:BOLT,word:PART}'),
	(4901626033769812492, 'Pbtrgaegc0xct5', 'none', 'new', 'Bolt', 'T1008-56', 'Part', 'd', 'S0008', '{T100856,brand:BOLT,sku:S0008,start:T10,start:T1008,word:BOLT,word:PART}'),
	(-3608558157882410314, 'P19prcpys8sdcs', 'none', 'new', 'Bolt', 'T1009-63', 'Part', 'd', 'S0009', '{T100963,brand:BOLT,sku:S0009,start:T10,start:T1009,word:BOLT,word:PART}'),
	(-442842820721064590, 'P1ntrv52te7fqz', 'none', 'new', 'Bolt', 'T1010-70', 'Part', 'd', 'S0010', '{T101070,brand:BOLT,sku:S0010,start:T10,start:T1010,word:BOLT,word:PART}'),
	(3798059634116315669, 'P1cmr741m19tv0', 'none', 'new', 'Bolt', 'T1011-77', 'Part', 'd', 'S0011', '{T101177,brand:BOLT,sku:S0011,start:T10,start:T1011,word:BOLT,word:PART}'),
	(-2338227924023232427, 'Pctv1q9d6061ge', 'none', 'new', 'Bolt', 'T1012-84', 'Part', 'd', 'S0012', '{T101284,brand:BOLT,sku:S0012,start:T10,start:T1012,word:BOLT,word:PART}'),
	(7626292401208382947, 'Pb5wys394k3nx4', 'none', 'new', 'Bolt', 'T1013-91', 'Part', 'd', 'S0013', '{T101391,brand:BOLT,sku:S0013,start:T10,start:T1013,word:BOLT,word:PART}'),
	(-5866452381081148453, 'P6zkcxb2wkxqwt', 'none', 'new', 'Bolt', 'T1014-98', 'Part', 'd', 'S0014', '{T101498,brand:BOLT,sku:S0014,start:T10,start:T1014,word:BOLT,word:PART}'),
	(-9178961752404483697, 'Pajpt1y36hrh0k', 'probable', 'new', 'Acme', 'K1001-7', 'Part', 'a', 'S0001', '{K10017,QZ7K10017,brand:ACME,sku:S0001,start:K10,start:K1001,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(1715402641120425193, 'Pe2y432wptf042', 'probable', 'new', 'Acme', 'K1003-21', 'Part', 'a', 'S0003', '{K100321,QZ7K100321,brand:ACME,sku:S0003,start:K10,start:K1003,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(-6947400020745301948, 'P0k08hrp68e9bs', 'probable', 'new', 'Acme', 'K1004-28', 'Part', 'a', 'S0004', '{K100428,QZ7K100428,brand:ACME,sku:S0004,start:K10,start:K1004,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(2173997745212317952, 'Pa7qqbkxz406pr', 'probable', 'new', 'Acme', 'K1005-35', 'Part', 'a', 'S0005', '{K100535,QZ7K100535,brand:ACME,sku:S0005,start:K10,start:K1005,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(1508109012156941438, 'P2p5bkx5wx6bw7', 'probable', 'new', 'Acme', 'K1006-42', 'Part', 'a', 'S0006', '{K100642,QZ7K100642,brand:ACME,sku:S0006,start:K10,start:K1006,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(-2601141323996764331, 'Paxhv99fje9yd2', 'probable', 'new', 'Acme', 'K1007-49', 'Part', 'a', 'S0007', '{K100749,QZ7K100749,brand:ACME,sku:S0007,start:K10,start:K1007,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(2230823046528895562, 'Peh7tmw7desbbs', 'probable', 'new', 'Acme', 'K1008-56', 'Part', 'a', 'S0008', '{K100856,QZ7K100856,brand:ACME,sku:S0008,start:K10,start:K1008,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(-4543746865790637809, 'P6d368xn2geee6', 'probable', 'new', 'Acme', 'K1009-63', 'Part', 'a', 'S0009', '{K100963,QZ7K100963,brand:ACME,sku:S0009,start:K10,start:K1009,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(1984403167070359999, 'P17z7d59tkbgc7', 'probable', 'new', 'Acme', 'K1010-70', 'Part', 'a', 'S0010', '{K101070,QZ7K101070,brand:ACME,sku:S0010,start:K10,start:K1010,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(8758803460122311956, 'Pa197x1v5jabzq', 'probable', 'new', 'Acme', 'K1011-77', 'Part', 'a', 'S0011', '{K101177,QZ7K101177,brand:ACME,sku:S0011,start:K10,start:K1011,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(-4085462754450913651, 'Pehk84q72s5nkh', 'probable', 'new', 'Acme', 'K1012-84', 'Part', 'a', 'S0012', '{K101284,QZ7K101284,brand:ACME,sku:S0012,start:K10,start:K1012,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(2404373226833415647, 'Pa16apvwwsx970', 'probable', 'new', 'Acme', 'K1013-91', 'Part', 'a', 'S0013', '{K101391,QZ7K101391,brand:ACME,sku:S0013,start:K10,start:K1013,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(-2197912724076842291, 'Pcrvj1a3awsf36', 'probable', 'new', 'Acme', 'K1014-98', 'Part', 'a', 'S0014', '{K101498,QZ7K101498,brand:ACME,sku:S0014,start:K10,start:K1014,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(3251515079413850529, 'P18vbmsrstrrdk', 'probable', 'new', 'Acme', 'K1015-105', 'Part', 'a', 'S0015', '{K1015105,QZ7K1015105,brand:ACME,sku:S0015,start:K10,start:K1015,start:K101510,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(-7021214694440738564, 'Pe0ercj1bw7yn4', 'probable', 'new', 'Acme', 'K1016-112', 'Part', 'a', 'S0016', '{K1016112,QZ7K1016112,brand:ACME,sku:S0016,start:K10,start:K1016,start:K101611,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(-7493278210344109190, 'P4ekspdn4y27te', 'probable', 'new', 'Acme', 'K1017-119', 'Part', 'a', 'S0017', '{K1017119,QZ7K1017119,brand:ACME,sku:S0017,start:K10,start:K1017,start:K101711,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(7657849579727955667, 'Pakj1gxn4gykjz', 'probable', 'new', 'Acme', 'K1018-126', 'Part', 'a', 'S0018', '{K1018126,QZ7K1018126,brand:ACME,sku:S0018,start:K10,start:K1018,start:K101812,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(7505388389467886946, 'Pdmyr4w42dwdwg', 'probable', 'new', 'Acme', 'K1019-133', 'Part', 'a', 'S0019', '{K1019133,QZ7K1019133,brand:ACME,sku:S0019,start:K10,start:K1019,start:K101913,start:QZ7,start:QZ7K1,start:QZ7K101,word:ACME,word:PART}'),
	(-1954329363555002581, 'P8rzn29xvkmprr', 'probable', 'new', 'Acme', 'K1020-140', 'Part', 'a', 'S0020', '{K1020140,QZ7K1020140,brand:ACME,sku:S0020,start:K10,start:K1020,start:K102014,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(8927659500492094625, 'Pf29kb9pfd0yd1', 'probable', 'new', 'Acme', 'K1021-147', 'Part', 'a', 'S0021', '{K1021147,QZ7K1021147,brand:ACME,sku:S0021,start:K10,start:K1021,start:K102114,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(-2690231357968520455, 'Pbdhmr60vjxn2n', 'probable', 'new', 'Acme', 'K1022-154', 'Part', 'a', 'S0022', '{K1022154,QZ7K1022154,brand:ACME,sku:S0022,start:K10,start:K1022,start:K102215,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(920174962050006425, 'Pea0avjq7c4wtf', 'probable', 'new', 'Acme', 'K1023-161', 'Part', 'a', 'S0023', '{K1023161,QZ7K1023161,brand:ACME,sku:S0023,start:K10,start:K1023,start:K102316,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(7868952766517292011, 'Pc34h8kshn54cn', 'probable', 'new', 'Acme', 'K1024-168', 'Part', 'a', 'S0024', '{K1024168,QZ7K1024168,brand:ACME,sku:S0024,start:K10,start:K1024,start:K102416,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(-144370151831283003, 'P3yjb9dyprvfp7', 'probable', 'new', 'Acme', 'K1025-175', 'Part', 'a', 'S0025', '{K1025175,QZ7K1025175,brand:ACME,sku:S0025,start:K10,start:K1025,start:K102517,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(-2895717465144309318, 'Papbff7f11qjsj', 'probable', 'new', 'Acme', 'K1026-182', 'Part', 'a', 'S0026', '{K1026182,QZ7K1026182,brand:ACME,sku:S0026,start:K10,start:K1026,start:K102618,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(6766725571005007269, 'Pew049sxakv08s', 'probable', 'new', 'Acme', 'K1027-189', 'Part', 'a', 'S0027', '{K1027189,QZ7K1027189,brand:ACME,sku:S0027,start:K10,start:K1027,start:K102718,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(61783586849220608, 'Pfxw6tm0wfs67f', 'probable', 'new', 'Acme', 'K1028-196', 'Part', 'a', 'S0028', '{K1028196,QZ7K1028196,brand:ACME,sku:S0028,start:K10,start:K1028,start:K102819,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(2426585861683337102, 'Pds8wj0vg603yj', 'probable', 'new', 'Acme', 'K1029-203', 'Part', 'a', 'S0029', '{K1029203,QZ7K1029203,brand:ACME,sku:S0029,start:K10,start:K1029,start:K102920,start:QZ7,start:QZ7K1,start:QZ7K102,word:ACME,word:PART}'),
	(-9193634214057114187, 'P363c5ppnvwncc', 'probable', 'new', 'Acme', 'K1030-210', 'Part', 'a', 'S0030', '{K1030210,QZ7K1030210,brand:ACME,sku:S0030,start:K10,start:K1030,start:K103021,start:QZ7,start:QZ7K1,start:QZ7K103,word:ACME,word:PART}'),
	(-660485048896828318, 'P5gde1gyqt5jfx', 'probable', 'new', 'Acme', 'K1031-217', 'Part', 'a', 'S0031', '{K1031217,OTHER77,brand:ACME,sku:S0031,sku:X1,start:K10,start:K1031,start:K103121,start:OTH,start:OTHER,word:ACME,word:PART}'),
	(5256139277875071928, 'Pbdadrhze7kkzx', 'probable', 'new', 'Acme', 'K1002-14', 'Part', 'a', 'S0002', '{K100214,QZ7K100214,brand:ACME,sku:S0002,start:K10,start:K1002,start:QZ7,start:QZ7K1,start:QZ7K100,word:ACME,word:PART}'),
	(-720056984855224447, 'P92x1wfbet4tjd', 'none', 'new', 'Acme', 'K1002-14', 'Part', 'c', 'S0002', '{K100214,brand:ACME,sku:S0002,start:K10,start:K1002,word:ACME,word:PART}');
INSERT INTO public.requests OVERRIDING SYSTEM VALUE VALUES
	(15, 'sweep webhook');
INSERT INTO public.review_pace VALUES
	('2025-01-15 09:24:28.289475+00', 'review'),
	('2025-01-15 09:24:28.303334+00', 'learn');
INSERT INTO public.river_job VALUES
	(2, 'completed', 1, 3, '2025-01-15 09:24:12.223621+00', '2025-01-15 09:24:11.743025+00', '2025-01-15 09:24:12.225926+00', '2025-01-15 09:24:11.743025+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(3, 'completed', 1, 3, '2025-01-15 09:24:12.229379+00', '2025-01-15 09:24:11.88333+00', '2025-01-15 09:24:12.232252+00', '2025-01-15 09:24:11.88333+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(4, 'completed', 1, 3, '2025-01-15 09:24:12.234672+00', '2025-01-15 09:24:12.018883+00', '2025-01-15 09:24:12.236438+00', '2025-01-15 09:24:12.018883+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(5, 'completed', 1, 3, '2025-01-15 09:24:12.239825+00', '2025-01-15 09:24:12.125502+00', '2025-01-15 09:24:12.241868+00', '2025-01-15 09:24:12.125502+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(6, 'completed', 1, 3, '2025-01-15 09:24:12.245352+00', '2025-01-15 09:24:12.13034+00', '2025-01-15 09:24:12.247152+00', '2025-01-15 09:24:12.13034+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(1, 'completed', 1, 3, '2025-01-15 09:24:12.153412+00', '2025-01-15 09:24:11.59352+00', '2025-01-15 09:24:12.223459+00', '2025-01-15 09:24:11.59352+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(9, 'completed', 1, 1, '2025-01-15 09:24:13.237818+00', '2025-01-15 09:24:13.23205+00', '2025-01-15 09:24:13.245469+00', '2025-01-15 09:24:13.231623+00', 1, '{}', '{instance}', NULL, 'revive', '{"periodic": true}', 'revive', '{}', NULL, NULL),
	(7, 'completed', 1, 3, '2025-01-15 09:24:13.239265+00', '2025-01-15 09:24:13.23205+00', '2025-01-15 09:24:13.249769+00', '2025-01-15 09:24:13.231623+00', 1, '{}', '{instance}', NULL, 'match', '{"periodic": true}', 'match', '{}', NULL, NULL),
	(8, 'completed', 1, 1, '2025-01-15 09:24:13.237657+00', '2025-01-15 09:24:13.23205+00', '2025-01-15 09:24:13.26067+00', '2025-01-15 09:24:13.231623+00', 1, '{}', '{instance}', NULL, 'review', '{"periodic": true}', 'review', '{}', NULL, NULL),
	(10, 'completed', 1, 3, '2025-01-15 09:24:17.193117+00', '2025-01-15 09:24:17.18879+00', '2025-01-15 09:24:17.226815+00', '2025-01-15 09:24:17.18879+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(11, 'completed', 1, 1, '2025-01-15 09:24:18.235821+00', '2025-01-15 09:24:18.233236+00', '2025-01-15 09:24:18.245459+00', '2025-01-15 09:24:18.231623+00', 1, '{}', '{instance}', NULL, 'review', '{"periodic": true}', 'review', '{}', NULL, NULL),
	(12, 'completed', 1, 3, '2025-01-15 09:24:20.372111+00', '2025-01-15 09:24:20.369461+00', '2025-01-15 09:24:20.39727+00', '2025-01-15 09:24:20.369461+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(13, 'completed', 1, 3, '2025-01-15 09:24:21.398637+00', '2025-01-15 09:24:21.3935+00', '2025-01-15 09:24:21.417277+00', '2025-01-15 09:24:21.3935+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(15, 'completed', 1, 1, '2025-01-15 09:24:23.238515+00', '2025-01-15 09:24:23.232364+00', '2025-01-15 09:24:23.242485+00', '2025-01-15 09:24:23.231623+00', 1, '{}', '{instance}', NULL, 'revive', '{"periodic": true}', 'revive', '{}', NULL, NULL),
	(14, 'completed', 1, 1, '2025-01-15 09:24:23.237438+00', '2025-01-15 09:24:23.232364+00', '2025-01-15 09:24:23.245995+00', '2025-01-15 09:24:23.231623+00', 1, '{}', '{instance}', NULL, 'review', '{"periodic": true}', 'review', '{}', NULL, NULL),
	(16, 'completed', 1, 3, '2025-01-15 09:24:24.535609+00', '2025-01-15 09:24:24.523168+00', '2025-01-15 09:24:24.571671+00', '2025-01-15 09:24:24.523168+00', 1, '{}', '{instance}', NULL, 'match', '{}', 'match', '{}', NULL, NULL),
	(17, 'retryable', 2, 8, '2025-01-15 09:24:27.93805+00', '2025-01-15 09:24:26.708384+00', NULL, '2025-01-15 09:24:42.886125+00', 1, '{"due": "2025-01-15T09:24:26.707893351Z", "file": "full", "asked": true, "supplier": "e"}', '{instance,instance}', '{"{\"at\": \"2025-01-15T09:24:26.712156223Z\", \"error\": \"open e.csv: no such file or directory\", \"trace\": \"\", \"attempt\": 1}","{\"at\": \"2025-01-15T09:24:27.941661079Z\", \"error\": \"open e.csv: no such file or directory\", \"trace\": \"\", \"attempt\": 2}"}', 'load', '{}', 'load-full', '{}', NULL, NULL),
	(18, 'completed', 1, 1, '2025-01-15 09:24:28.235146+00', '2025-01-15 09:24:28.232587+00', '2025-01-15 09:24:28.249604+00', '2025-01-15 09:24:28.231623+00', 1, '{}', '{instance}', NULL, 'review', '{"periodic": true}', 'review', '{}', NULL, NULL);
INSERT INTO public.river_leader VALUES
	('2025-01-15 09:24:12.146503+00', '2025-01-15 09:24:42.155926+00', 'instance', 'default');
INSERT INTO public.river_migration VALUES
	('main', 1, '2025-01-15 09:24:11.354291+00'),
	('main', 2, '2025-01-15 09:24:11.363574+00'),
	('main', 3, '2025-01-15 09:24:11.382083+00'),
	('main', 4, '2025-01-15 09:24:11.384358+00'),
	('main', 5, '2025-01-15 09:24:11.391606+00'),
	('main', 6, '2025-01-15 09:24:11.40973+00'),
	('main', 7, '2025-01-15 09:24:11.414277+00'),
	('main', 8, '2025-01-15 09:24:11.424558+00');
INSERT INTO public.river_queue VALUES
	('match', '2025-01-15 09:24:12.148475+00', '{}', NULL, '2025-01-15 09:24:12.148475+00'),
	('match-batch', '2025-01-15 09:24:12.153355+00', '{}', NULL, '2025-01-15 09:24:12.153355+00'),
	('review', '2025-01-15 09:24:12.154289+00', '{}', NULL, '2025-01-15 09:24:12.154289+00'),
	('revive', '2025-01-15 09:24:12.155072+00', '{}', NULL, '2025-01-15 09:24:12.155072+00'),
	('load-full', '2025-01-15 09:24:12.155666+00', '{}', NULL, '2025-01-15 09:24:12.155666+00'),
	('load-stock', '2025-01-15 09:24:12.156194+00', '{}', NULL, '2025-01-15 09:24:12.156194+00');
INSERT INTO public.runs OVERRIDING SYSTEM VALUE VALUES
	(1, 'a', 'full', 'applied', '', false, '2025-01-15 09:24:11.57045+00', '2025-01-15 09:24:11.602072+00', '2025-01-15 09:24:11.308408+00', '{"read": 32, "added": 32, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:11.555273+00', '[]', '[{"sku": "S0001", "change": "added"}, {"sku": "S0002", "change": "added"}, {"sku": "S0003", "change": "added"}, {"sku": "S0004", "change": "added"}, {"sku": "S0005", "change": "added"}, {"sku": "S0006", "change": "added"}, {"sku": "S0007", "change": "added"}, {"sku": "S0008", "change": "added"}, {"sku": "S0009", "change": "added"}, {"sku": "S0010", "change": "added"}, {"sku": "S0011", "change": "added"}, {"sku": "S0012", "change": "added"}, {"sku": "S0013", "change": "added"}, {"sku": "S0014", "change": "added"}, {"sku": "S0015", "change": "added"}, {"sku": "S0016", "change": "added"}, {"sku": "S0017", "change": "added"}, {"sku": "S0018", "change": "added"}, {"sku": "S0019", "change": "added"}, {"sku": "S0020", "change": "added"}]', 'a.csv'),
	(2, 'b', 'full', 'applied', '', false, '2025-01-15 09:24:11.713069+00', '2025-01-15 09:24:11.750085+00', '2025-01-15 09:24:11.31262+00', '{"read": 30, "added": 30, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:11.699755+00', '[]', '[{"sku": "S0001", "change": "added"}, {"sku": "S0002", "change": "added"}, {"sku": "S0003", "change": "added"}, {"sku": "S0004", "change": "added"}, {"sku": "S0005", "change": "added"}, {"sku": "S0006", "change": "added"}, {"sku": "S0007", "change": "added"}, {"sku": "S0008", "change": "added"}, {"sku": "S0009", "change": "added"}, {"sku": "S0010", "change": "added"}, {"sku": "S0011", "change": "added"}, {"sku": "S0012", "change": "added"}, {"sku": "S0013", "change": "added"}, {"sku": "S0014", "change": "added"}, {"sku": "S0015", "change": "added"}, {"sku": "S0016", "change": "added"}, {"sku": "S0017", "change": "added"}, {"sku": "S0018", "change": "added"}, {"sku": "S0019", "change": "added"}, {"sku": "S0020", "change": "added"}]', 'b.csv'),
	(3, 'c', 'full', 'applied', '', false, '2025-01-15 09:24:11.861664+00', '2025-01-15 09:24:11.890568+00', '2025-01-15 09:24:11.316716+00', '{"read": 3, "added": 3, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:11.850019+00', '[]', '[{"sku": "S0001", "change": "added"}, {"sku": "S0002", "change": "added"}, {"sku": "X1", "change": "added"}]', 'c.csv'),
	(4, 'd', 'full', 'applied', '', false, '2025-01-15 09:24:12.00063+00', '2025-01-15 09:24:12.026047+00', '2025-01-15 09:24:11.320453+00', '{"read": 14, "added": 14, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:11.988619+00', '[]', '[{"sku": "S0001", "change": "added"}, {"sku": "S0002", "change": "added"}, {"sku": "S0003", "change": "added"}, {"sku": "S0004", "change": "added"}, {"sku": "S0005", "change": "added"}, {"sku": "S0006", "change": "added"}, {"sku": "S0007", "change": "added"}, {"sku": "S0008", "change": "added"}, {"sku": "S0009", "change": "added"}, {"sku": "S0010", "change": "added"}, {"sku": "S0011", "change": "added"}, {"sku": "S0012", "change": "added"}, {"sku": "S0013", "change": "added"}, {"sku": "S0014", "change": "added"}]', 'd.csv'),
	(5, 'a', 'full', 'applied', '', false, '2025-01-15 09:24:24.492058+00', '2025-01-15 09:24:24.530069+00', '2025-01-15 09:24:24.433267+00', '{"read": 31, "added": 0, "zeroed": 0, "changed": 1, "unknown": 0, "delisted": 1, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:24.478842+00', '[]', '[{"sku": "S0001", "change": "cost 10.00 -> 12.00"}, {"sku": "S0032", "change": "delisted"}]', 'a.csv'),
	(6, 'd', 'full', 'held', 'the feed shrinks: it delists 12 of 14 offers (86%; the limit is 30%)', false, '2025-01-15 09:24:24.621565+00', '2025-01-15 09:24:24.640843+00', '2025-01-15 09:24:24.565267+00', '{"read": 2, "added": 0, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 12, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', '2025-01-15 09:24:24.609041+00', '[]', '[{"sku": "S0003", "change": "delisted"}, {"sku": "S0004", "change": "delisted"}, {"sku": "S0005", "change": "delisted"}, {"sku": "S0006", "change": "delisted"}, {"sku": "S0007", "change": "delisted"}, {"sku": "S0008", "change": "delisted"}, {"sku": "S0009", "change": "delisted"}, {"sku": "S0010", "change": "delisted"}, {"sku": "S0011", "change": "delisted"}, {"sku": "S0012", "change": "delisted"}, {"sku": "S0013", "change": "delisted"}, {"sku": "S0014", "change": "delisted"}]', 'd.csv'),
	(7, 'e', 'full', 'failed', 'open e.csv: no such file or directory', false, '2025-01-15 09:24:26.715059+00', '2025-01-15 09:24:26.716263+00', NULL, '{"read": 0, "added": 0, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', NULL, '[]', '[]', ''),
	(8, 'e', 'full', 'failed', 'open e.csv: no such file or directory', false, '2025-01-15 09:24:27.943623+00', '2025-01-15 09:24:27.94425+00', NULL, '{"read": 0, "added": 0, "zeroed": 0, "changed": 0, "unknown": 0, "delisted": 0, "rejected": 0, "repeated": 0, "repriced": 0, "bad_cells": 0}', NULL, '[]', '[]', '');
INSERT INTO public.suppliers VALUES
	('b', 30, '2025-01-15 09:24:11.31262+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T09:24:11.31262Z", "latest": "2025-01-15T09:24:11.31262Z", "earliest": "2025-01-15T09:24:11.31262Z"}, "date": "2025-01-15T09:24:11.31262Z", "as_of": "2025-01-15T09:24:11.31262Z", "digest": "8435356006981980081", "fetched": "2025-01-15T09:24:11.699755Z", "first_seen": "2025-01-15T09:24:11.699755Z", "newest_date": "2025-01-15T09:24:11.31262Z", "whole_as_of": "2025-01-15T09:24:11.31262Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 30, "core": 0, "cost": 30, "gtin": 0, "list": 0, "pack": 0, "brand": 30, "stock": 30, "title": 30, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost USD", "gtin": "upc", "brand": "brand", "stock": "qty", "title": "title"}, "ends_line": true}}', 1),
	('c', 3, '2025-01-15 09:24:11.316716+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T09:24:11.316716Z", "latest": "2025-01-15T09:24:11.316716Z", "earliest": "2025-01-15T09:24:11.316716Z"}, "date": "2025-01-15T09:24:11.316716Z", "as_of": "2025-01-15T09:24:11.316716Z", "digest": "10875179873280843419", "fetched": "2025-01-15T09:24:11.850019Z", "first_seen": "2025-01-15T09:24:11.850019Z", "newest_date": "2025-01-15T09:24:11.316716Z", "whole_as_of": "2025-01-15T09:24:11.316716Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 3, "core": 0, "cost": 3, "gtin": 0, "list": 0, "pack": 0, "brand": 3, "stock": 3, "title": 3, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost USD", "gtin": "upc", "brand": "brand", "stock": "qty", "title": "title"}, "ends_line": true}}', 1),
	('e', 0, NULL, NULL, false, '48:00:00', NULL, '{}', 0),
	('a', 31, '2025-01-15 09:24:24.433267+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T09:24:24.433267Z", "latest": "2025-01-15T09:24:24.433267Z", "earliest": "2025-01-15T09:24:24.433267Z"}, "date": "2025-01-15T09:24:24.433267Z", "as_of": "2025-01-15T09:24:24.433267Z", "digest": "708491691639254836", "fetched": "2025-01-15T09:24:24.478842Z", "first_seen": "2025-01-15T09:24:24.478842Z", "newest_date": "2025-01-15T09:24:24.433267Z", "whole_as_of": "2025-01-15T09:24:24.433267Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 31, "core": 0, "cost": 31, "gtin": 0, "list": 0, "pack": 0, "brand": 31, "stock": 31, "title": 31, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost USD", "gtin": "upc", "brand": "brand", "stock": "qty", "title": "title"}, "ends_line": true}}', 2),
	('d', 14, '2025-01-15 09:24:11.320453+00', NULL, false, '48:00:00', '{"sources": [{"age": {"as_of": "2025-01-15T09:24:24.565267Z", "latest": "2025-01-15T09:24:24.565267Z", "earliest": "2025-01-15T09:24:24.565267Z"}, "date": "2025-01-15T09:24:24.565267Z", "as_of": "2025-01-15T09:24:11.320453Z", "digest": "16856528410559388157", "fetched": "2025-01-15T09:24:24.609041Z", "first_seen": "2025-01-15T09:24:24.609041Z", "held_as_of": "2025-01-15T09:24:24.565267Z", "newest_date": "2025-01-15T09:24:24.565267Z", "whole_as_of": "2025-01-15T09:24:11.320453Z"}, {"age": {}, "digest": "0"}]}', '{"full": {"filled": {"mpn": 14, "core": 0, "cost": 14, "gtin": 0, "list": 0, "pack": 0, "brand": 14, "stock": 14, "title": 14, "condition": 0}, "headers": {"mpn": "mpn", "sku": "sku", "cost": "cost USD", "gtin": "upc", "brand": "brand", "stock": "qty", "title": "title"}, "ends_line": true}}', 2);
SELECT pg_catalog.setval('public.batches_id_seq', 9, true);
SELECT pg_catalog.setval('public.changes_id_seq', 1, false);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 8, true);
SELECT pg_catalog.setval('public.learned_rules_id_seq', 1, true);
SELECT pg_catalog.setval('public.requests_id_seq', 19, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 18, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 8, true);
SELECT pg_catalog.setval('public.steps', 4, true);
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
