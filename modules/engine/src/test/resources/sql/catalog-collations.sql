CREATE DATABASE loose DEFAULT COLLATION utf8_lcase;
! UNSUPPORTED_FEATURE.SCHEMA_LEVEL_COLLATIONS

CREATE TABLE t (a STRING, b STRING COLLATE UTF8_BINARY, l ARRAY<STRING>) USING parquet DEFAULT COLLATION utf8_lcase;

ALTER TABLE t DEFAULT COLLATION unicode;

ALTER TABLE t ADD COLUMN c STRING;

INSERT INTO t VALUES ('A', 'A', array('A'), 'A');

SELECT a = 'a' AS a, b = 'a' AS b, l[0] = 'a' AS l, collation(c) AS c FROM t;
= a: boolean | b: boolean | l: boolean | c: string
| true | false | true | 'SYSTEM.BUILTIN.UNICODE'

CREATE TABLE made USING parquet DEFAULT COLLATION utf8_lcase AS SELECT 'x' AS x, b FROM t WHERE 'q' = 'Q';

SELECT * FROM made;
= x: string | b: string

CREATE VIEW v DEFAULT COLLATION unicode_ci AS SELECT 'a' = 'A' AS same, CAST(1 AS STRING) AS s, hex(10) = 'a' AS h, b FROM t;

SELECT * FROM v;
= same: boolean | s: string collate unicode_ci | h: boolean | b: string
| true | '1' | true | 'A'

ALTER VIEW v AS SELECT named_struct('k', 'a').k AS k;

SELECT * FROM v WHERE k = 'A';
= k: string collate unicode_ci
| 'a'

CREATE VIEW w DEFAULT COLLATION nonsense AS SELECT 1;
! COLLATION_INVALID_NAME
