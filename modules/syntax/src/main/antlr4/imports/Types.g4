parser grammar Types;

type
    : ARRAY '<' type '>'                                                          # arrayOf
    | MAP '<' type ',' type '>'                                                   # mapOf
    | STRUCT ('<' fields? '>' | '<>')                                             # structOf
    | INTERVAL first=typeUnit (TO last=typeUnit)?                                 # intervalOf
    | TIMESTAMP WITHOUT TIME ZONE                                                 # timestampWithoutZone
    | TIME ('(' INTEGER_LITERAL ')')? WITHOUT TIME ZONE                           # timeWithoutZone
    | name ('(' INTEGER_LITERAL (',' INTEGER_LITERAL)* ')')? collate?             # namedType
    ;

collate: COLLATE multipartName;

typeUnit: YEAR | MONTH | DAY | HOUR | MINUTE | SECOND;

fields: field (',' field)*;
field: name ':'? type (NOT NULL)? (COMMENT string)?;
