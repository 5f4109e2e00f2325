lexer grammar SqlLexer;

options { superClass = LexerBase; caseInsensitive = true; }

// The keywords. They have no lexer rules, which keeps the lexer small and quick to start: LexerBase looks each WORD up
// among these names. A keyword added here is still a valid identifier (see Names.g4).
tokens {
    ADD,
    AFTER,
    AGGREGATE,
    ALL,
    ALTER,
    ALWAYS,
    ANALYZE,
    AND,
    ANTI,
    ANY,
    APPLY,
    ARRAY,
    AS,
    ASC,
    BETWEEN,
    BINDING,
    BOTH,
    BUCKET,
    BUCKETS,
    BY,
    CACHE,
    CALLED,
    CASCADE,
    CASE,
    CAST,
    CATALOG,
    CATALOGS,
    CHANGE,
    CHECK,
    CLEAR,
    CLONE,
    CLUSTER,
    CLUSTERED,
    CODEGEN,
    COLLATE,
    COLLATION,
    COLUMN,
    COLUMNS,
    COMMENT,
    COMPENSATION,
    COMPUTE,
    CONSTRAINT,
    CONTAINS,
    CONVERT,
    COST,
    CREATE,
    CROSS,
    CUBE,
    CURRENT,
    DATA,
    DATABASE,
    DATABASES,
    DAY,
    DAYS,
    DBPROPERTIES,
    DECLARE,
    DEEP,
    DEFAULT,
    DEFINER,
    DELETE,
    DELTA,
    DESC,
    DESCRIBE,
    DETAIL,
    DETERMINISTIC,
    DIRECTORY,
    DISTINCT,
    DISTRIBUTE,
    DIV,
    DROP,
    DRY,
    ELSE,
    END,
    ESCAPE,
    EVOLUTION,
    EXCEPT,
    EXCLUDE,
    EXECUTE,
    EXISTS,
    EXPLAIN,
    EXTEND,
    EXTENDED,
    EXTERNAL,
    EXTRACT,
    FALSE,
    FEATURE,
    FILTER,
    FIRST,
    FOLLOWING,
    FOR,
    FOREIGN,
    FORMAT,
    FORMATTED,
    FROM,
    FULL,
    FUNCTION,
    FUNCTIONS,
    GENERATE,
    GENERATED,
    GLOBAL,
    GROUP,
    GROUPING,
    HAVING,
    HISTORY,
    HOUR,
    HOURS,
    IDENTIFIER,
    IF,
    IGNORE,
    ILIKE,
    IMMEDIATE,
    IN,
    INCLUDE,
    INNER,
    INPUT,
    INSERT,
    INTERSECT,
    INTERVAL,
    INTO,
    INVOKER,
    IS,
    JOIN,
    JSON,
    LANGUAGE,
    LAST,
    LATERAL,
    LAZY,
    LEADING,
    LEFT,
    LEVEL,
    LIKE,
    LIMIT,
    LITE,
    LOCAL,
    LOCATION,
    MAP,
    MATCHED,
    MAX,
    MERGE,
    MICROSECOND,
    MICROSECONDS,
    MILLISECOND,
    MILLISECONDS,
    MINUS,
    MINUTE,
    MINUTES,
    MODIFIES,
    MONTH,
    MONTHS,
    MSCK,
    NAME,
    NAMESPACE,
    NAMESPACES,
    NATURAL,
    NO,
    NONE,
    NOSCAN,
    NOT,
    NULL,
    NULLS,
    OF,
    OFFSET,
    ON,
    OPTIMIZE,
    OPTIONS,
    OR,
    ORDER,
    OUT,
    OUTER,
    OVER,
    OVERLAY,
    OVERWRITE,
    PARTITION,
    PARTITIONED,
    PARTITIONS,
    PERCENT,
    PIVOT,
    PLACING,
    POSITION,
    PRECEDING,
    PRIMARY,
    PROPERTIES,
    PURGE,
    QUERY,
    RANGE,
    READS,
    RECOVER,
    RECURSION,
    RECURSIVE,
    REDUCE,
    REFERENCES,
    REFRESH,
    REGEXP,
    RENAME,
    REORG,
    REPAIR,
    REPEATABLE,
    REPLACE,
    RESET,
    RESPECT,
    RESTORE,
    RESTRICT,
    RETAIN,
    RETURN,
    RETURNS,
    RIGHT,
    RLIKE,
    ROLLUP,
    ROW,
    ROWS,
    RUN,
    SCHEMA,
    SCHEMAS,
    SECOND,
    SECONDS,
    SECURITY,
    SELECT,
    SEMI,
    SERDE,
    SERDEPROPERTIES,
    SET,
    SETS,
    SHALLOW,
    SHOW,
    SKEWED,
    SOME,
    SORT,
    SORTED,
    SOURCE,
    SPECIFIC,
    SQL,
    STATISTICS,
    STORED,
    STREAM,
    STRUCT,
    SUBSTR,
    SUBSTRING,
    SYNC,
    SYSTEM,
    SYSTEM_TIME,
    SYSTEM_VERSION,
    TABLE,
    TABLES,
    TABLESAMPLE,
    TARGET,
    TBLPROPERTIES,
    TEMP,
    TEMPORARY,
    THEN,
    TIME,
    TIMESTAMP,
    TO,
    TRAILING,
    TRANSFORM,
    TRIM,
    TRUE,
    TRUNCATE,
    TRY_CAST,
    TYPE,
    UNBOUNDED,
    UNCACHE,
    UNION,
    UNIQUE,
    UNKNOWN,
    UNPIVOT,
    UNSET,
    UPDATE,
    USE,
    USER,
    USING,
    VACUUM,
    VALUES,
    VAR,
    VARIABLE,
    VERSION,
    VIEW,
    VIEWS,
    VORDER,
    WEEK,
    WEEKS,
    WHEN,
    WHERE,
    WINDOW,
    WITH,
    WITHIN,
    WITHOUT,
    YEAR,
    YEARS,
    ZONE,
    ZORDER
}

// The first token that is not a keyword: LexerBase counts on it.
SEMICOLON: ';';
OPEN_PARENTHESIS: '(';
CLOSE_PARENTHESIS: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
COMMA: ',';
DOT: '.';
COLON: ':';
DOUBLE_COLON: '::';
QUESTION_MARK: '?';
EQUAL: '=';
DOUBLE_EQUAL: '==';
NULL_SAFE_EQUAL: '<=>';
DIAMOND: '<>';
NOT_EQUAL: '!=';
LESS: '<';
LESS_OR_EQUAL: '<=' | '!>';
// There is no '>>' token, because ARRAY<ARRAY<INT>> ends in the same characters.
GREATER: '>';
GREATER_OR_EQUAL: '>=' | '!<';
SHIFT_LEFT: '<<';
PLUS: '+';
HYPHEN: '-';
ASTERISK: '*';
SLASH: '/';
PERCENT_SIGN: '%';
TILDE: '~';
AMPERSAND: '&';
CARET: '^';
BAR: '|';
DOUBLE_BAR: '||';
BANG: '!';
ARROW: '->';
DOUBLE_ARROW: '=>';
PIPE: '|>';

STRING_LITERAL
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;

QUOTED_NAME: '`' (~'`' | '``')* '`';

// Takes the rest of the text, so that a semicolon inside it ends no statement.
UNCLOSED_QUOTE
    : ('\'' (~['\\] | '\\' . | '\'\'')* | '"' (~["\\] | '\\' . | '""')* | '`' (~'`' | '``')*) EOF
    ;

INTEGER_LITERAL: DIGITS;

// A name may begin with a digit, so `t.1a` holds no number.
NUMBER_LITERAL
    : DIGITS ([LSY] | EXPONENT | EXPONENT? FRACTION_SUFFIX)
    | (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? FRACTION_SUFFIX? {!wordContinues()}?
    ;

WORD: [A-Z0-9_]+ {recogniseKeyword();};

HINT: '/*+' .*? '*/';
LINE_COMMENT: '--' ('\\\n' | ~[\r\n])* -> skip;
// Stays a token only if the comment never ends.
UNCLOSED_COMMENT: '/*' {skipNestedComment();};
SPACE: [ \t\n\f\r\u000B\u00A0\u1680\u2000-\u200A\u2028\u202F\u205F\u3000]+ -> skip;

STRAY_CHARACTER options { caseInsensitive = false; }: [\uD800-\uDBFF] [\uDC00-\uDFFF] | .;

fragment DIGITS: [0-9]+;
fragment EXPONENT: 'E' [+-]? DIGITS;
fragment FRACTION_SUFFIX: 'D' | 'F' | 'BD';
