-- The queries of `benchmarks/run wide`, on the tables of wide_tables.sql. Where DuckDB needs other words, they follow.

-- name: count_filtered
SELECT count(*) FROM hits WHERE status <> 200 AND NOT mobile

-- name: sums
SELECT sum(size), avg(latency), sum(price), min(at_time), max(score) FROM hits

-- name: contains
SELECT count(*) FROM hits WHERE url LIKE '%garden%'

-- name: contains_twice
SELECT phrase, min(url), count(*) AS n FROM hits WHERE title LIKE '%phone%' AND url NOT LIKE '%news%' AND phrase <> ''
    GROUP BY phrase ORDER BY n DESC, phrase LIMIT 10

-- name: point_lookup
SELECT hit_id, url FROM hits WHERE visit_id = (SELECT max(visit_id) FROM hits WHERE hit_id = 123456)

-- name: one_week
SELECT url, count(*) AS n FROM hits WHERE day BETWEEN DATE '2025-02-01' AND DATE '2025-02-07' AND status = 200 GROUP BY
    url ORDER BY n DESC, url LIMIT 10

-- name: distinct_users
SELECT count(DISTINCT user_id) FROM hits

-- name: distinct_urls
SELECT count(DISTINCT url) FROM hits

-- name: distinct_by_region
SELECT region, count(DISTINCT user_id) AS n FROM hits GROUP BY region ORDER BY n DESC, region LIMIT 10

-- name: several_distinct
SELECT country, count(DISTINCT user_id), count(DISTINCT visit_id), count(DISTINCT address), sum(size) FROM hits GROUP
    BY country

-- name: top_urls
SELECT url, count(*) AS n FROM hits GROUP BY url ORDER BY n DESC, url LIMIT 10

-- name: top_visits
SELECT visit_id, user_id, count(*) AS n, sum(size) AS bytes, avg(score) FROM hits GROUP BY visit_id, user_id ORDER BY n
    DESC, bytes DESC, visit_id LIMIT 10

-- name: top_user_phrases
SELECT user_id, minute(at_time) AS m, phrase, count(*) AS n FROM hits GROUP BY ALL ORDER BY n DESC, user_id, m, phrase
    LIMIT 10

-- name: top_rows
SELECT hit_id, url, title, payload, agent FROM hits WHERE referrer LIKE '%book%' ORDER BY score DESC, hit_id LIMIT 10

-- name: top_strings
SELECT phrase FROM hits WHERE phrase <> '' ORDER BY phrase LIMIT 10

-- name: by_minute
SELECT count(*), max(n) FROM (SELECT date_trunc('minute', at_time) AS m, count(*) AS n FROM hits GROUP BY m) t

-- name: referrer_hosts
SELECT regexp_extract(referrer, '^https?://([^/]+)/', 1) AS host, avg(length(referrer)), count(*) AS n FROM hits WHERE
    referrer IS NOT NULL GROUP BY host ORDER BY n DESC, host LIMIT 10

-- name: skewed_join
SELECT plan, count(*), sum(size) FROM hits JOIN users USING (user_id) WHERE age < 60 GROUP BY plan

-- name: many_to_many_join
SELECT country, count(*), sum(weight * size) FROM hits JOIN offers USING (region) GROUP BY country

-- name: self_join
SELECT count(*), sum(b.size - a.size) FROM hits a JOIN hits b ON a.visit_id = b.visit_id AND a.hit_id < b.hit_id

-- name: string_join
SELECT count(*), sum(n) FROM hits JOIN (SELECT url, count(*) AS n FROM hits WHERE status = 404 GROUP BY url) lost USING
    (url)

-- name: full_join
SELECT count(*), count(plan), count(hit_id) FROM hits h FULL JOIN users u ON h.page_id = u.user_id

-- name: anti_join
SELECT count(*) FROM users WHERE user_id NOT IN (SELECT user_id FROM hits WHERE price > 10)

-- name: range_join
SELECT count(*), sum(weight) FROM hits JOIN offers ON size BETWEEN smallest AND largest WHERE status = 500

-- name: correlated
SELECT count(*) FROM hits h WHERE latency > (SELECT 2 * avg(latency) FROM hits WHERE region = h.region)

-- name: except_distinct
SELECT count(*) FROM (SELECT user_id, day FROM hits WHERE mobile EXCEPT SELECT user_id, day FROM hits WHERE status =
    404) t

-- name: rollup
SELECT count(*), sum(n), sum(bytes) FROM (SELECT count(*) AS n, sum(size) AS bytes FROM hits GROUP BY ROLLUP (country,
    day, status)) t

-- name: distinct_rows
SELECT count(*) FROM (SELECT DISTINCT address, agent, status FROM hits) t

-- name: sessions
SELECT count(*) FROM (SELECT at_time, lag(at_time) OVER (PARTITION BY user_id ORDER BY at_time) AS earlier FROM hits) t
    WHERE at_time > earlier + INTERVAL 30 MINUTE

-- name: latest_of_each
SELECT count(*), sum(size) FROM (SELECT size, row_number() OVER (PARTITION BY address ORDER BY hit_id DESC) AS nth FROM
    hits) t WHERE nth = 1

-- name: moving_average
SELECT avg(recent) FROM (SELECT avg(latency) OVER (PARTITION BY country ORDER BY hit_id ROWS BETWEEN 50 PRECEDING AND
    CURRENT ROW) AS recent FROM hits) t

-- name: global_rank
SELECT sum(place % 1000) FROM (SELECT rank() OVER (ORDER BY score) AS place FROM hits) t

-- name: share_of_group
SELECT sum(size / total) FROM (SELECT size, sum(size) OVER (PARTITION BY user_id) AS total FROM hits) t

-- name: sort_strings
SELECT title, hit_id FROM hits ORDER BY title, hit_id LIMIT 5 OFFSET 400000

-- name: moments
SELECT country, stddev(latency), corr(latency, score), covar_pop(size, score), var_pop(score) FROM hits GROUP BY country

-- name: medians
SELECT status, median(latency), median(size) FROM hits GROUP BY status

-- name: extremes
SELECT count(*), max(best), min(first) FROM (SELECT max_by(title, hit_id) AS best, min(address) AS first FROM hits
    GROUP BY user_id) t

-- name: collect
SELECT sum(size(pages)), sum(size(days)) FROM (SELECT collect_list(page_id) AS pages, collect_set(day) AS days FROM
    hits GROUP BY user_id) t
-- duckdb
SELECT sum(len(pages)), sum(len(days)) FROM (SELECT list(page_id) AS pages, list(DISTINCT day) AS days FROM hits GROUP
    BY user_id) t

-- name: conditional_sums
SELECT day, sum(CASE WHEN status = 200 THEN size ELSE 0 END), count(*) FILTER (WHERE latency > 500),
    sum(coalesce(price, 0)), bool_or(mobile AND status = 500) FROM hits GROUP BY day

-- name: arithmetic
SELECT sum(size % 1000 * status + region), sum(abs(score - 0.5) * latency / (region + 1)), sum(greatest(size, region,
    status)) FROM hits

-- name: mathematics
SELECT sum(sqrt(size)), sum(ln(size + 1)), sum(exp(score)), sum(sin(latency)), sum(pow(score, 1.5)),
    sum(floor(latency)) FROM hits

-- name: rounding
SELECT sum(round(latency, 2)), sum(round(price * 1.21, 2)), sum(ceil(price)) FROM hits

-- name: bits
SELECT sum(bit_count(visit_id)), bit_xor(visit_id & hit_id), sum((size | region) >> 3) FROM hits

-- name: numbers_as_text
SELECT sum(length(CAST(visit_id AS STRING))), max(CAST(price AS STRING)), sum(CAST(CAST(size AS STRING) AS BIGINT))
    FROM hits

-- name: doubles_as_text
SELECT sum(CAST(CAST(score AS STRING) AS DOUBLE)) FROM hits

-- name: letter_case
SELECT max(lower(url)), min(upper(address)), count(*) FILTER (WHERE lower(title) LIKE '%café a%') FROM hits

-- name: substrings
SELECT max(substring(url, 9, 12)), sum(length(trim(title))), sum(instr(url, '?')), max(right(title, 4)),
    max(lpad(address, 16, '0')) FROM hits

-- name: concatenation
SELECT max(concat(country, ':', address, '/', title)), min(concat_ws('-', phrase, country, referrer)) FROM hits

-- name: replacing
SELECT sum(length(replace(url, 'example', 'org'))), max(translate(address, '.0', '_o')), max(reverse(address)) FROM hits

-- name: splitting
SELECT max(split_part(url, '/', 4)), sum(size(split(title, ' '))) FROM hits
-- duckdb
SELECT max(split_part(url, '/', 4)), sum(len(split(title, ' '))) FROM hits

-- name: regular_expressions
SELECT count(*) FILTER (WHERE url RLIKE '/(map|book)[0-9A-F]*/[0-9a-f]{4}0'), max(regexp_replace(address, '[0-9]+$',
    'x')) FROM hits
-- duckdb
SELECT count(*) FILTER (WHERE regexp_matches(url, '/(map|book)[0-9A-F]*/[0-9a-f]{4}0')), max(regexp_replace(address,
    '[0-9]+$', 'x', 'g')) FROM hits

-- name: long_strings
SELECT count(*) FILTER (WHERE body LIKE '%winter%00%'), sum(length(body)), count(DISTINCT body) FROM hits

-- name: edit_distance
SELECT sum(levenshtein(address, '10.20.30.1')) FROM hits

-- name: digests
SELECT max(md5(address)), max(sha2(title, 256)) FROM hits WHERE mobile
-- duckdb
SELECT max(md5(address)), max(sha256(title)) FROM hits WHERE mobile

-- name: encodings
SELECT max(base64(CAST(title AS BINARY))), max(hex(visit_id)) FROM hits
-- duckdb
SELECT max(base64(encode(title))), max(hex(visit_id)) FROM hits

-- name: date_parts
SELECT year(at_time), month(at_time), hour(at_time), count(*), sum(dayofyear(at_time)), sum(weekofyear(day)),
    max(last_day(day)) FROM hits GROUP BY ALL

-- name: date_arithmetic
SELECT max(at_time + INTERVAL 3 MONTH), sum(datediff(day, DATE '2020-02-02')), max(date_add(day, region)) FROM hits
-- duckdb
SELECT max(at_time + INTERVAL 3 MONTH), sum(day - DATE '2020-02-02'), max(day + region) FROM hits

-- name: times_as_text
SELECT max(to_timestamp_ntz(date_format(at_time, 'dd/MM/yyyy HH:mm:ss'), 'dd/MM/yyyy HH:mm:ss')), max(CAST(day AS
    STRING)) FROM hits
-- duckdb
SELECT max(strptime(strftime(at_time, '%d/%m/%Y %H:%M:%S'), '%d/%m/%Y %H:%M:%S')), max(CAST(day AS STRING)) FROM hits

-- name: json_paths
SELECT get_json_object(payload, '$.cart.kind') AS kind, sum(CAST(get_json_object(payload, '$.item') AS INT)) FROM hits
    GROUP BY kind
-- duckdb
SELECT payload ->> '$.cart.kind' AS kind, sum(CAST(payload ->> '$.item' AS INT)) FROM hits GROUP BY kind

-- name: json_records
SELECT sum(p.item), sum(p.cart.lines), max(p.note) FROM (SELECT from_json(payload,
    'item INT, cart STRUCT<lines: INT>, note STRING') AS p FROM hits) t
-- duckdb
SELECT sum(p.item), sum(p.cart.lines), max(p.note) FROM (SELECT from_json(payload,
    '{"item": "INT", "cart": {"lines": "INT"}, "note": "TEXT"}') AS p FROM hits) t

-- name: json_output
SELECT sum(length(to_json(named_struct('id', hit_id, 'country', country, 'screen', screen)))) FROM hits
-- duckdb
SELECT sum(length(to_json({id: hit_id, country: country, screen: screen}))) FROM hits

-- name: struct_members
SELECT screen.maker, count(*), sum(screen.width * screen.height) FROM hits WHERE screen.width > 640 GROUP BY ALL

-- name: explode
SELECT tag, count(*) AS n, sum(size) FROM (SELECT explode(tags) AS tag, size FROM hits) t GROUP BY tag ORDER BY n DESC,
    tag LIMIT 10
-- duckdb
SELECT tag, count(*) AS n, sum(size) FROM (SELECT unnest(tags) AS tag, size FROM hits) t GROUP BY tag ORDER BY n DESC,
    tag LIMIT 10

-- name: arrays
SELECT count(*) FILTER (WHERE array_contains(tags, 'map')), sum(array_max(steps)), sum(size(array_distinct(steps))),
    sum(get(sort_array(steps), 0)) FROM hits
-- duckdb
SELECT count(*) FILTER (WHERE array_contains(tags, 'map')), sum(list_max(steps)), sum(len(array_distinct(steps))),
    sum(list_sort(steps)[1]) FROM hits

-- name: lambdas
SELECT sum(aggregate(filter(transform(steps, s -> s * 2 + status), s -> s % 3 = 0), 0, (a, s) -> a + s)) FROM hits
-- duckdb
SELECT sum(list_sum(list_filter(list_transform(steps, lambda s: s * 2 + status), lambda s: s % 3 = 0))) FROM hits

-- name: maps
SELECT sum(map('size', size, 'region', region, country, 1)[CASE WHEN mobile THEN 'size' ELSE 'region' END]) FROM hits
-- duckdb
SELECT sum(map(['size', 'region', country], [size, region, 1])[CASE WHEN mobile THEN 'size' ELSE 'region' END]) FROM
    hits

-- name: zstandard_sums
SELECT country, sum(size), avg(latency), sum(price) FROM by_spark WHERE day >= DATE '2025-01-10' GROUP BY country

-- name: zstandard_strings
SELECT count(DISTINCT user_id) FROM by_spark WHERE url LIKE '%/news%'

-- name: small_files
SELECT country, count(*), sum(size), avg(latency) FROM small_files GROUP BY country

-- name: small_files_lookup
SELECT user_id FROM small_files WHERE hit_id = 54321
