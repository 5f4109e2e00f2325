CREATE TABLE p (y INT, v INT, m STRING) USING parquet PARTITIONED BY (y, m);
DESCRIBE p;
= col_name: string | data_type: string | comment: string
| '# Partition Information' | '' | ''
| '# col_name' | 'data_type' | 'comment'
| 'm' | 'string' | NULL
| 'm' | 'string' | NULL
| 'v' | 'int' | NULL
| 'y' | 'int' | NULL
| 'y' | 'int' | NULL

INSERT INTO p VALUES (1, 2020, 'a'), (2, 2020, 'b'), (3, 2021, 'a'), (4, NULL, '../x=%');
INSERT INTO p PARTITION (y = '2022', m = 'a') VALUES (5);
INSERT INTO p PARTITION (y = 2022, m) VALUES (6, 'b');
INSERT INTO p PARTITION (y = 'x', m = 'a') VALUES (0);
! CAST_INVALID_INPUT

INSERT INTO p PARTITION (v = 1) VALUES (0, 'a');
! PARTITIONS_NOT_FOUND

SHOW PARTITIONS p;
= partition: string
| 'y=2020/m=a'
| 'y=2020/m=b'
| 'y=2021/m=a'
| 'y=2022/m=a'
| 'y=2022/m=b'
| 'y=__HIVE_DEFAULT_PARTITION__/m=..%2Fx%3D%25'

SHOW PARTITIONS p PARTITION (m = 'b');
= partition: string
| 'y=2020/m=b'
| 'y=2022/m=b'

SELECT * FROM p;
= v: int | y: int | m: string
| 1 | 2020 | 'a'
| 2 | 2020 | 'b'
| 3 | 2021 | 'a'
| 4 | NULL | '../x=%'
| 5 | 2022 | 'a'
| 6 | 2022 | 'b'

-- An overwrite replaces all that its clause matches.
INSERT OVERWRITE p PARTITION (y = 2020, m) VALUES (7, 'c');
INSERT OVERWRITE p PARTITION (y = 2022, m = 'b') IF NOT EXISTS VALUES (0);
SELECT * FROM p;
= v: int | y: int | m: string
| 3 | 2021 | 'a'
| 4 | NULL | '../x=%'
| 5 | 2022 | 'a'
| 6 | 2022 | 'b'
| 7 | 2020 | 'c'

SHOW PARTITIONS p;
= partition: string
| 'y=2020/m=c'
| 'y=2021/m=a'
| 'y=2022/m=a'
| 'y=2022/m=b'
| 'y=__HIVE_DEFAULT_PARTITION__/m=..%2Fx%3D%25'

-- In dynamic mode it replaces only what it has rows for.
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT OVERWRITE p VALUES (9, 2020, 'c'), (10, 2020, 'd');
RESET spark.sql.sources.partitionOverwriteMode;
SELECT * FROM p;
= v: int | y: int | m: string
| 10 | 2020 | 'd'
| 3 | 2021 | 'a'
| 4 | NULL | '../x=%'
| 5 | 2022 | 'a'
| 6 | 2022 | 'b'
| 9 | 2020 | 'c'

ALTER TABLE p ADD PARTITION (y = 2020, m = 'c');
! PARTITIONS_ALREADY_EXIST

ALTER TABLE p ADD IF NOT EXISTS PARTITION (y = 2020, m = 'c') PARTITION (y = 1999, m = 'z') LOCATION '${folder}/apart';
INSERT INTO p PARTITION (y = 1999, m = 'z') VALUES (11);
SELECT * FROM parquet.`${folder}/apart`;
= v: int
| 11

ALTER TABLE p DROP PARTITION (y = 1900);
! PARTITIONS_NOT_FOUND

ALTER TABLE p DROP PARTITION (y = 2020, m = 'c'), PARTITION (y = 2020, m = 'd');

ALTER TABLE p PARTITION (y = 2021, m = 'a') RENAME TO PARTITION (y = 2022, m = 'b');
! PARTITIONS_ALREADY_EXIST

ALTER TABLE p PARTITION (y = 2021, m = 'a') RENAME TO PARTITION (y = 2023, m = 'a');
TRUNCATE TABLE p PARTITION (y = 2022);
ALTER TABLE p DROP PARTITION (y = NULL, m = '../x=%');
ALTER TABLE p RENAME TO q;
SELECT * FROM q;
= v: int | y: int | m: string
| 11 | 1999 | 'z'
| 3 | 2023 | 'a'

SHOW PARTITIONS q;
= partition: string
| 'y=1999/m=z'
| 'y=2022/m=a'
| 'y=2022/m=b'
| 'y=2023/m=a'

INSERT OVERWRITE q VALUES (12, 2024, 'a');
SHOW PARTITIONS q;
= partition: string
| 'y=2024/m=a'

SELECT * FROM q;
= v: int | y: int | m: string
| 12 | 2024 | 'a'

-- Folders that others wrote count once they are recovered.
WRITE files PARTITIONED BY (k) AS VALUES (1, 10), (2, 20) AS t(v, k);
CREATE TABLE e USING parquet LOCATION '${folder}/files';
SELECT * FROM e;
= v: int | k: int

ALTER TABLE e RECOVER PARTITIONS;
ALTER TABLE e DROP PARTITION (k = 10);
SELECT * FROM e;
= v: int | k: int
| 2 | 20

ALTER TABLE e SET TBLPROPERTIES (checked = true);
MSCK REPAIR TABLE e;
= 

SELECT * FROM e;
= v: int | k: int
| 1 | 10
| 2 | 20

CREATE TABLE made USING parquet PARTITIONED BY (day) AS SELECT DATE '2024-02-29' AS day, 1 AS n;
SELECT * FROM made WHERE day = '2024-02-29';
= n: int | day: date
| 1 | 2024-02-29

CREATE TABLE flat (a INT) USING parquet;
SHOW PARTITIONS flat;
! INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY
