-- The tables of `benchmarks/run wide`, in DuckDB's SQL.

-- `pick` is a whole number below n, and `share` a fraction below 1. Both depend on the row and the salt alone.
CREATE MACRO pick(i, salt, n) AS (hash(i * 64 + salt) % n)::BIGINT;
CREATE MACRO share(i, salt) AS pick(i, salt, 1000000007) / 1000000007;
CREATE MACRO skewed(i, salt, n) AS floor(pow(n, share(i, salt)))::BIGINT;
CREATE MACRO word(n) AS ['red', 'garden', 'phone', 'café', 'winter', 'cheap', 'travel', 'news', 'music', 'Straße', 'book',
    'shoes', 'map', 'weather', 'recipe', 'film', 'bank'][1 + n % 17] || CASE WHEN n < 17 THEN '' ELSE hex(n // 17) END;

CREATE VIEW hits AS
SELECT i AS hit_id, make_timestamp(1735689600000000 + i * (7776000000000 // getvariable('rows')) + pick(i, 1, 1000000)) AS at_time,
    at_time::DATE AS day, skewed(i, 2, getvariable('rows') // 5) AS user_id, (hash(i // 3) >> 1)::BIGINT AS visit_id,
    skewed(i, 3, getvariable('rows') // 2) AS page_id,
    'https://' || word(pick(page_id, 4, 900)) || '.example/' || word(pick(page_id, 5, 40)) || '/'
        || md5(page_id::VARCHAR) || '?page=' || page_id % 50 AS url,
    CASE WHEN pick(i, 6, 3) > 0 THEN 'https://' || word(skewed(i, 7, 20000)) || '.example/' || word(pick(i, 8, 90)) END
        AS referrer,
    concat_ws(' ', word(pick(page_id, 9, 3000)), word(pick(page_id, 10, 300)), word(pick(page_id, 11, 17))) AS title,
    CASE WHEN pick(i, 12, 8) = 0 THEN word(skewed(i, 13, 50000)) || ' ' || word(skewed(i, 14, 200)) ELSE '' END AS phrase,
    'Browser/' || skewed(i, 15, 120) || '.0 (compatible; engine 537.36; like a browser) Platform/' || pick(i, 16, 5) AS agent,
    chr(65 + (skewed(user_id, 17, 200) % 26)::INT) || chr(65 + (skewed(user_id, 17, 200) // 26)::INT) AS country,
    skewed(user_id, 18, 5000)::INT AS region,
    concat_ws('.', 10, pick(user_id, 19, 256), pick(user_id, 20, 256), pick(i, 21, 4)) AS address,
    [200, 200, 200, 200, 200, 304, 404, 500][1 + pick(i, 22, 8)]::SMALLINT AS status, skewed(i, 23, 5000000)::INT AS size,
    CASE WHEN pick(i, 24, 10) > 0 THEN -200 * ln(1 - share(i, 25)) END AS latency, share(i, 26) AS score,
    CASE WHEN pick(i, 27, 4) = 0 THEN (pick(i, 28, 100000) / 100)::DECIMAL(12, 2) END AS price, pick(i, 29, 3) = 0 AS mobile,
    '{"item":' || pick(i, 30, 100000) || ',"cart":{"kind":"' || word(pick(i, 31, 30)) || '","lines":' || pick(i, 32, 9)
        || '},"note":"' || word(pick(i, 33, 9000)) || '"}' AS payload,
    CASE WHEN pick(i, 34, 20) = 0 THEN repeat(title || ' ' || md5(i::VARCHAR) || ' ', 5 + pick(i, 35, 25)) END AS body,
    [word(pick(i + k, 36, 500)) FOR k IN range(pick(i, 37, 5))] AS tags,
    [pick(i + k, 38, 1000)::INT FOR k IN range(pick(i, 39, 7))] AS steps,
    {width: (320 * (1 + pick(i, 40, 8)))::INT, height: (240 + pick(i, 41, 1200))::INT, maker: word(pick(i, 42, 60))} AS screen
FROM range(getvariable('rows')) t(i);

CREATE VIEW users AS
SELECT i AS user_id, 'user-' || md5(i::VARCHAR) AS login, word(pick(i, 1, 25)) AS plan, pick(i, 2, 80)::INT + 15 AS age,
    DATE '2015-01-01' + pick(i, 3, 3650)::INT AS joined, skewed(i, 4, 5000)::INT AS home
FROM range(getvariable('rows') // 5) t(i);

CREATE VIEW offers AS
SELECT i AS offer_id, pick(i, 1, 5000)::INT AS region, pick(i, 2, 4000000)::INT AS smallest,
    smallest + pick(i, 3, 400)::INT AS largest, share(i, 4) AS weight
FROM range(20000) t(i);
