parser grammar Expressions;

expressions: expression (',' expression)*;

// Lists, not recursion: generated SQL chains thousands of conditions.
expression: conjunction (OR conjunction)*;
conjunction: condition (AND condition)*;

condition
    : (NOT | '!') condition                                                       # negation
    | value test?                                                                 # tested
    ;

test
    : NOT? BETWEEN low=value AND high=value                                       # between
    | NOT? IN '(' query ')'                                                       # inQuery
    | NOT? IN '(' expressions ')'                                                 # inList
    | NOT? operator=(LIKE | ILIKE) (ANY | SOME | ALL) '(' expressions ')'         # likeSeveral
    | NOT? operator=(LIKE | ILIKE) value (ESCAPE string)?                         # like
    | NOT? (RLIKE | REGEXP) value                                                 # regexp
    | IS NOT? what=(NULL | UNKNOWN | TRUE | FALSE)                                # is
    | IS NOT? DISTINCT FROM value                                                 # distinctFrom
    ;

// From the tightest binding to the loosest.
value
    : primary selector*                                                           # selected
    | operator=('-' | '+' | '~') value                                            # unary
    | value operator=('*' | '/' | '%' | DIV) value                                # binary
    | value operator=('+' | '-' | '||') value                                     # binary
    | value shiftOperator value                                                   # shift
    | value operator='&' value                                                    # binary
    | value operator='^' value                                                    # binary
    | value operator='|' value                                                    # binary
    | value operator=('=' | '==' | '<=>' | '<>' | '!=' | '<' | LESS_OR_EQUAL | '>' | GREATER_OR_EQUAL) value # binary
    ;

shiftOperator: '<<' | '>' '>' '>'?;

selector
    : '.' name '(' arguments? ')'                                                 # qualifiedCall
    | '.' name                                                                    # member
    | '.' '*' starExcept?                                                         # allMembers
    | '[' expression ']'                                                          # subscript
    | collate                                                                     # collated
    | '::' type                                                                   # shortCast
    | ':' (first=name | pathStep) ('.' name | pathStep)*  # variantPath
    ;

pathStep: '[' (string | INTEGER_LITERAL) ']';

// Nearly every keyword is a name too, so the order matters: of two readings, the first wins.
primary
    : literal                                                                     # constant
    | CASE operand=expression? when+ (ELSE otherwise=expression)? END             # caseWhen
    | (CAST | TRY_CAST) '(' expression AS type ')'                                # cast
    | EXISTS '(' query ')'                                                        # exists
    | keywordCall                                                                 # callWithKeywords
    | name '(' quantifier? arguments? inside=nullTreatment? ')'
      withinGroup? (FILTER '(' WHERE filter=expression ')')? after=nullTreatment? over? # call
    | name                                                                        # column
    | '*' starExcept?                                                             # star
    | '(' query ')'                                                               # subquery
    | '(' argument (',' argument)* ')'                                            # parenthesised
    ;

starExcept: EXCEPT '(' multipartName (',' multipartName)* ')';

when: WHEN expression THEN expression;

withinGroup: WITHIN GROUP '(' ORDER BY sortKeys ')';
nullTreatment: (IGNORE | RESPECT) NULLS;

// The forms with keywords between their arguments. With commas, these functions are plain calls.
keywordCall
    : EXTRACT '(' (name | string) FROM value ')'                                  # extract
    | (SUBSTR | SUBSTRING) '(' value (FROM value ((FOR | ',') value)? | ',' value FOR value) ')' # substring
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? value? FROM value ')'            # trim
    | POSITION '(' value IN value ')'                                             # position
    | OVERLAY '(' value PLACING value FROM value (FOR value)? ')'                 # overlay
    ;

tablePartitioning
    : (WITH single=name PARTITION | (PARTITION | DISTRIBUTE) BY ('(' expressions ')' | expression))
      ((ORDER | SORT) BY ('(' sortKeys ')' | sortKey))?
    ;

arguments: argument (',' argument)*;

argument
    : TABLE ('(' (multipartName | query) ')' | multipartName) tablePartitioning?  # tableArgument
    | name '=>' argument                                                          # namedArgument
    | (name | nameList) '->' expression                                           # lambda
    | expression (AS name | bareAlias)?                                           # plainArgument
    ;
