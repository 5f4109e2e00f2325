CREATE TABLE t (a INT, b STRING DEFAULT 'none', c DOUBLE) USING parquet;
INSERT INTO t VALUES (1.9, 2, 3);
INSERT INTO t VALUES (2, DEFAULT, DEFAULT);
INSERT INTO t SELECT 3, DEFAULT, 0;
INSERT INTO t (c, a) VALUES (0.5, 4);
INSERT INTO t BY NAME SELECT 'named' AS B, 5 AS a;
INSERT INTO t SELECT 6, default, 0 FROM VALUES ('a column') AS v(default);
WITH s AS (SELECT 7 AS n) INSERT INTO t SELECT n, 'with', n FROM s;
= 

FROM range(8, 10) INSERT INTO t SELECT id, 'even', 0 WHERE id = 8 INSERT INTO t SELECT id, 'odd', 0 WHERE id = 9;
= 

INSERT INTO t VALUES ('1', 'x', 1);
! INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST

INSERT INTO t VALUES (TRUE, 'x', 1);
! INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST

INSERT INTO t VALUES (3000000000, 'x', 1);
! CAST_OVERFLOW_IN_TABLE_INSERT

INSERT INTO t VALUES (1, 'x');
! INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS

INSERT INTO t VALUES (1, 'x', 1, 1);
! INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS

INSERT INTO t VALUES (1, DEFAULT || 'x', 1);
! DEFAULT_PLACEMENT_INVALID

INSERT INTO t (a, a) VALUES (1, 1);
! COLUMN_ALREADY_EXISTS

INSERT INTO t (z) VALUES (1);
! UNRESOLVED_COLUMN.WITH_SUGGESTION

INSERT INTO t BY NAME SELECT 1 AS z;
! INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS

SELECT * FROM t;
= a: int | b: string | c: double
| 1 | '2' | 3.0
| 2 | 'none' | NULL
| 3 | 'none' | 0.0
| 4 | 'none' | 0.5
| 5 | 'named' | NULL
| 6 | 'a column' | 0.0
| 7 | 'with' | 7.0
| 8 | 'even' | 0.0
| 9 | 'odd' | 0.0

INSERT OVERWRITE t VALUES (0, 'only', 0);
SELECT * FROM t;
= a: int | b: string | c: double
| 0 | 'only' | 0.0

SET spark.sql.storeAssignmentPolicy = STRICT;
INSERT INTO t VALUES (1L, 'x', 1);
! INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST

SET spark.sql.storeAssignmentPolicy = LEGACY;
INSERT INTO t VALUES ('x', 'lenient', '2');
RESET spark.sql.storeAssignmentPolicy;
SELECT * FROM t;
= a: int | b: string | c: double
| 0 | 'only' | 0.0
| NULL | 'lenient' | 2.0

-- The fields of structs pair up as the columns do.
CREATE TABLE n (s STRUCT<x: INT, y: STRING>, l ARRAY<STRUCT<x: INT, y: STRING>>) USING parquet;
INSERT INTO n VALUES (named_struct('y', 1L, 'x', 2), array(named_struct('p', 3, 'q', 4), NULL));
INSERT INTO n BY NAME SELECT named_struct('y', 5, 'x', 6) AS s, array(named_struct('y', 'z', 'x', 7)) AS l;
INSERT INTO n VALUES (NULL, NULL);
INSERT INTO n VALUES (struct(1), NULL);
! INCOMPATIBLE_DATA_FOR_TABLE.STRUCT_MISSING_FIELDS

INSERT INTO n BY NAME SELECT named_struct('y', 'a') AS s;
! INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA

SELECT * FROM n;
= s: struct<x:int,y:string> | l: array<struct<x:int,y:string>>
| NULL | NULL
| {1, 2} | [{3, 4}, null]
| {6, 5} | [{7, z}]

-- CHAR and VARCHAR.
CREATE TABLE c (c CHAR(3), d CHAR(5), v VARCHAR(3), l ARRAY<CHAR(2)>) USING parquet;
INSERT INTO c VALUES ('é', 'é', 'b     ', array('x', NULL)), (NULL, 'abcde', '', NULL);
INSERT INTO c VALUES ('abcd', '', '', NULL);
! EXCEED_LIMIT_LENGTH

INSERT INTO c VALUES ('', '', 'abc d', NULL);
! EXCEED_LIMIT_LENGTH

INSERT INTO c VALUES ('', '', '', array('abc'));
! EXCEED_LIMIT_LENGTH

SELECT *, c = d AS columns, c = 'é' AS short, c < 'é      ' AS long, c IN ('é', 'abcdefg') AS among, v = 'b' AS varying FROM c;
= c: string | d: string | v: string | l: array<string> | columns: boolean | short: boolean | long: boolean | among: boolean | varying: boolean
| 'é  ' | 'é    ' | 'b  ' | [x , null] | true | true | false | true | false
| NULL | 'abcde' | '' | NULL | NULL | NULL | NULL | NULL | false

SELECT e FROM (SELECT c AS e FROM c) WHERE e = 'é' AND EXISTS (SELECT 1 FROM c WHERE d = e);
= e: string
| 'é  '

CREATE TABLE c2 USING parquet AS SELECT c, l, upper(v) AS u FROM c;
DESCRIBE c2;
= col_name: string | data_type: string | comment: string
| 'c' | 'char(3)' | NULL
| 'l' | 'array<char(2)>' | NULL
| 'u' | 'string' | NULL

INSERT OVERWRITE DIRECTORY '${folder}/unpadded' USING parquet VALUES ('a'), ('toolong') AS t(c);
CREATE TABLE c3 (c CHAR(3)) USING parquet LOCATION '${folder}/unpadded';
SELECT * FROM c3;
= c: string
| 'a  '
| 'toolong'
