SELECT reflect('java.lang.Math', 'max', 3, 7), java_method('java.lang.Long', 'toString', 255L, 16) AS hex;
= reflect(java.lang.Math, max, 3, 7): string | hex: string
| '7' | 'ff'

SELECT reflect('java.lang.Math', 'abs', -1.5F) AS a, reflect('java.lang.Byte', 'toUnsignedInt', -1Y) AS b, reflect('java.lang.System', 'getProperty', 'no.such') AS c;
= a: string | b: string | c: string
| '1.5' | '255' | 'null'

SELECT s, try_reflect('java.lang.Integer', 'parseInt', s) AS n FROM VALUES ('12'), ('x'), (NULL) AS t(s);
= s: string | n: string
| '12' | '12'
| 'x' | NULL
| NULL | NULL

SELECT count(DISTINCT u) AS n FROM (SELECT reflect('java.util.UUID', 'randomUUID') AS u FROM range(9));
= n: bigint
| 9

SELECT reflect('java.lang.Math');
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT reflect('no.Such', 'max');
! DATATYPE_MISMATCH.UNEXPECTED_CLASS_TYPE

SELECT try_reflect('java.lang.Math', 'max', 1, 2L);
! DATATYPE_MISMATCH.UNEXPECTED_STATIC_METHOD

SELECT reflect('java.lang.String', 'length');
! DATATYPE_MISMATCH.UNEXPECTED_STATIC_METHOD

SELECT reflect('java.lang.Math', 'abs', 1.5);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT reflect(s, 'random') FROM VALUES ('java.lang.Math') AS t(s);
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT reflect('java.lang.Math', string(NULL));
! DATATYPE_MISMATCH.UNEXPECTED_NULL

CREATE TABLE t (a STRING DEFAULT reflect('java.lang.Math', 'random')) USING parquet;
! INVALID_DEFAULT_VALUE.NOT_CONSTANT
