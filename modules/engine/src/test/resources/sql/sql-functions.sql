-- Scalar functions.
CREATE FUNCTION area(width DOUBLE, height DOUBLE DEFAULT 2 COMMENT 'in metres') RETURNS DOUBLE RETURN width * height;
SELECT area(3), area(3, '4'), area(height => 5, width => 1), area(width => 7), default.area(NULL);
= spark_catalog.default.area(3): double | spark_catalog.default.area(3, 4): double | spark_catalog.default.area(1, 5): double | spark_catalog.default.area(7, 2): double | spark_catalog.default.area(NULL): double
| 6.0 | 12.0 | 5.0 | 14.0 | NULL

SELECT area();
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT area(1, 2, 3);
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT area(depth => 1);
! UNRECOGNIZED_PARAMETER_NAME

SELECT area(height => 1);
! REQUIRED_PARAMETER_NOT_FOUND

SELECT area(array(1));
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT area(DISTINCT 1);
! INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX

SELECT * FROM area(1);
! NOT_A_TABLE_FUNCTION

CREATE FUNCTION area() RETURN 1;
! ROUTINE_ALREADY_EXISTS

CREATE FUNCTION IF NOT EXISTS area() RETURN 1;
CREATE TABLE orders(customer INT, amount INT) USING parquet;
INSERT INTO orders VALUES (1, 10), (1, 5), (2, 7), (NULL, 1);
SELECT customer, area(sum(amount)), sum(area(amount, 1)) FROM orders GROUP BY customer HAVING area(count(*)) > 1;
= customer: int | spark_catalog.default.area(sum(amount)): double | sum(spark_catalog.default.area(amount, 1)): double
| 1 | 30.0 | 15.0
| 2 | 14.0 | 7.0
| NULL | 2.0 | 1.0

CREATE FUNCTION spent(who INT) RETURN SELECT sum(amount) FROM orders WHERE customer = who;
SELECT id, spent(id), spent(id + 1) FROM range(3);
= id: bigint | spark_catalog.default.spent(id): bigint | spark_catalog.default.spent((id + 1)): bigint
| 0 | NULL | 15
| 1 | 15 | 7
| 2 | 7 | NULL

SELECT spent((SELECT max(customer) FROM orders)) AS most;
= most: bigint
| 7

CREATE FUNCTION shadowed(amount INT) RETURN SELECT max(amount) FROM orders WHERE amount < shadowed.amount;
SELECT shadowed(8);
= spark_catalog.default.shadowed(8): int
| 7

-- A volatile argument has one value for the whole call.
CREATE TEMPORARY FUNCTION gap(x DOUBLE, y INT) RETURN x - x + y;
SELECT count(*) FROM range(5000) WHERE gap(rand(), id) = id;
= count(1): bigint
| 5000

CREATE TEMPORARY FUNCTION alike(x DOUBLE) RETURN size(array_distinct(transform(array(1, 2, 3), i -> x)));
SELECT DISTINCT alike(rand()) AS n FROM range(100);
= n: int
| 1

CREATE TEMPORARY FUNCTION thrice(x BIGINT) RETURN x + x + x;
SELECT thrice(thrice(thrice(thrice(thrice(thrice(thrice(thrice(thrice(thrice(thrice(thrice(id)))))))))))) AS n FROM range(3);
= n: bigint
| 0
| 1062882
| 531441

SELECT id, CASE WHEN id > 0 THEN gap(rand(), 6 DIV id) END AS n FROM range(3);
= id: bigint | n: double
| 0 | NULL
| 1 | 6.0
| 2 | 3.0

-- Table functions.
CREATE FUNCTION orders_of(who INT, least INT DEFAULT 0) RETURNS TABLE(total STRING) RETURN SELECT amount FROM orders WHERE customer = who AND amount > least;
SELECT * FROM orders_of(1);
= total: string
| '10'
| '5'

SELECT id, total FROM range(4) LEFT JOIN LATERAL orders_of(id);
= id: bigint | total: string
| 0 | NULL
| 1 | '10'
| 1 | '5'
| 2 | '7'
| 3 | NULL

SELECT * FROM orders_of(1) a, orders_of(2) b;
= total: string | total: string
| '10' | '7'
| '5' | '7'

SELECT orders_of(1);
! NOT_A_SCALAR_FUNCTION

CREATE TEMPORARY FUNCTION copies(x DOUBLE) RETURNS TABLE RETURN SELECT x AS copy FROM range(10);
SELECT count(DISTINCT copy), count(*) FROM copies(rand());
= count(DISTINCT copy): bigint | count(1): bigint
| 1 | 10

SHOW USER FUNCTIONS;
= function: string
| 'alike'
| 'copies'
| 'gap'
| 'spark_catalog.default.area'
| 'spark_catalog.default.orders_of'
| 'spark_catalog.default.shadowed'
| 'spark_catalog.default.spent'
| 'thrice'

-- A function keeps the settings that it was made with, and reads its caller's database.
CREATE FUNCTION inverse(x INT) RETURN 1 / x;
SET spark.sql.ansi.enabled = false;
SELECT inverse(0);
! DIVIDE_BY_ZERO

RESET spark.sql.ansi.enabled;
CREATE DATABASE other;
USE other;
SELECT spent(1);
! UNRESOLVED_ROUTINE

SELECT default.spent(1), spark_catalog.default.spent(2);
! TABLE_OR_VIEW_NOT_FOUND

CREATE FUNCTION upper(text STRING) RETURN 'mine';
SELECT upper('a'), other.upper('a');
= upper(a): string | spark_catalog.other.upper(a): string
| 'A' | 'mine'

USE default;
DROP DATABASE other CASCADE;
CREATE FUNCTION nowhere.f() RETURN 1;
! SCHEMA_NOT_FOUND

SELECT nowhere.f();
! UNRESOLVED_ROUTINE

-- Definitions that are refused.
CREATE FUNCTION bad(a INT, A INT) RETURN 1;
! DUPLICATE_ROUTINE_PARAMETER_NAMES

CREATE FUNCTION bad(a INT DEFAULT 1, b INT) RETURN 1;
! USER_DEFINED_FUNCTIONS.NOT_A_VALID_DEFAULT_PARAMETER_POSITION

CREATE FUNCTION bad(a INT NOT NULL) RETURN 1;
! USER_DEFINED_FUNCTIONS.NOT_NULL_ON_FUNCTION_PARAMETERS

CREATE FUNCTION bad(a INT DEFAULT (SELECT 1)) RETURN 1;
! USER_DEFINED_FUNCTIONS.NOT_A_VALID_DEFAULT_EXPRESSION

CREATE FUNCTION bad(a INT) RETURN b;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

CREATE FUNCTION bad(a INT) RETURN max(a);
! USER_DEFINED_FUNCTIONS.CANNOT_CONTAIN_COMPLEX_FUNCTIONS

CREATE FUNCTION bad() RETURNS TABLE(a INT) RETURN SELECT 1, 2;
! USER_DEFINED_FUNCTIONS.RETURN_COLUMN_COUNT_MISMATCH

CREATE FUNCTION bad() RETURNS TABLE RETURN 1;
! USER_DEFINED_FUNCTIONS.SQL_TABLE_UDF_BODY_MUST_BE_A_QUERY

CREATE FUNCTION bad() CONTAINS SQL RETURN spent(1);
! INVALID_SQL_FUNCTION_DATA_ACCESS

CREATE FUNCTION bad() RETURN thrice(1);
! INVALID_TEMP_OBJ_REFERENCE

CREATE VIEW bad AS SELECT thrice(1) AS n;
! INVALID_TEMP_OBJ_REFERENCE

CREATE TEMPORARY FUNCTION abs(x INT) RETURN x;
! ROUTINE_ALREADY_EXISTS

CREATE TEMPORARY FUNCTION a.b() RETURN 1;
! INVALID_SQL_SYNTAX.CREATE_TEMP_FUNC_WITH_DATABASE

CREATE FUNCTION twice_area(x DOUBLE) RETURN 2 * area(x);
CREATE OR REPLACE FUNCTION area(x DOUBLE) RETURN twice_area(x);
! CYCLIC_FUNCTION_REFERENCE

-- A call means the function as it is now.
CREATE VIEW areas AS SELECT twice_area(1) AS n;
CREATE OR REPLACE FUNCTION area(x DOUBLE) RETURN x + 100;
SELECT * FROM areas;
= n: double
| 202.0

DROP FUNCTION area;
SELECT * FROM areas;
! UNRESOLVED_ROUTINE

DROP FUNCTION area;
! UNRESOLVED_ROUTINE

DROP FUNCTION IF EXISTS area;
DROP TEMPORARY FUNCTION thrice;
DROP TEMPORARY FUNCTION thrice;
! ROUTINE_NOT_FOUND

SELECT thrice(1);
! UNRESOLVED_ROUTINE

DROP FUNCTION spent;
DROP FUNCTION shadowed;
DROP FUNCTION orders_of;
DROP FUNCTION inverse;
DROP FUNCTION twice_area;
