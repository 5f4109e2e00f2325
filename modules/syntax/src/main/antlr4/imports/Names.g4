parser grammar Names;

multipartName: name ('.' name)*;
nameList: '(' name (',' name)* ')';

// Any word, keyword or not.
name: bareTableAlias | joinWord | clauseWord;

// Without AS, a word that begins the next part of the query is no alias.
bareAlias: bareTableAlias | joinWord;

joinWord
    : ANTI | CROSS | EXCEPT | FULL | INNER | INTERSECT | JOIN | LATERAL | LEFT | MINUS | NATURAL | ON | RIGHT | SEMI
    | UNION | USING
    ;

clauseWord: FROM | WHERE | HAVING;

// Says what is not an alias, so that a new keyword is a valid name without being listed here.
bareTableAlias
    : ~( ANTI | CROSS | EXCEPT | FULL | INNER | INTERSECT | JOIN | LATERAL | LEFT | MINUS | NATURAL | ON | RIGHT | SEMI
       | UNION | USING | FROM | WHERE | HAVING
       | ';' | '(' | ')' | '[' | ']' | ',' | '.' | ':' | '::' | '?' | '=' | '==' | '<=>' | '<>' | '!=' | '<'
       | LESS_OR_EQUAL | '>' | GREATER_OR_EQUAL | '<<' | '+' | '-' | '*' | '/' | '%' | '~' | '&' | '^' | '|' | '||'
       | '!' | '->' | '=>' | '|>' | STRING_LITERAL | INTEGER_LITERAL | NUMBER_LITERAL | HINT | UNCLOSED_QUOTE
       | UNCLOSED_COMMENT | STRAY_CHARACTER)
    ;
