parser grammar Literals;

literal
    : NULL                                                                        # nullLiteral
    | (TRUE | FALSE)                                                              # booleanLiteral
    | '-'? (INTEGER_LITERAL | NUMBER_LITERAL)                                     # numberLiteral
    | string                                                                      # stringLiteral
    | interval                                                                    # intervalLiteral
    | ('?' | ':' name)                                                            # marker
    | (WORD | TIME | TIMESTAMP) string                                            # typedLiteral
    ;

// Strings that follow one another are one string.
string: STRING_LITERAL+;

interval
    : INTERVAL amount first=unit TO last=unit                                     # rangeInterval
    | INTERVAL (amount unit)+                                                     # summedInterval
    | INTERVAL string                                                             # textInterval
    ;

amount: ('+' | '-')? (INTEGER_LITERAL | NUMBER_LITERAL | string);

unit
    : YEAR | YEARS | MONTH | MONTHS | WEEK | WEEKS | DAY | DAYS | HOUR | HOURS | MINUTE | MINUTES | SECOND | SECONDS
    | MILLISECOND | MILLISECONDS | MICROSECOND | MICROSECONDS
    ;
