// What stands after FROM.
parser grammar Sources;

from: joinChain (',' joinChain)* lateralView*;
joinChain: source (join | pivot | unpivot)*;

join: NATURAL? joinType? JOIN source (ON expression | USING nameList)?;
joinType: INNER | CROSS | LEFT? (SEMI | ANTI) | (LEFT | RIGHT | FULL) OUTER?;

source
    : unsupportedSource                                                           # refusedSource
    | LATERAL source                                                              # lateralSource
    | inlineTable                                                                 # valuesSource
    | multipartName '(' arguments? ')' tableAlias?                                # functionSource
    | multipartName asOf? (WITH optionList)? sample? tableAlias?                  # namedSource
    | '(' query ')' sample? tableAlias?                                    # querySource
    | '(' joinChain ')' sample? tableAlias?                                # nestedSource
    ;

asOf: FOR? ((VERSION | SYSTEM_VERSION) AS OF (INTEGER_LITERAL | string) | (TIMESTAMP | SYSTEM_TIME) AS OF value);

sample: TABLESAMPLE '(' sampleSize? ')' (REPEATABLE '(' seed=INTEGER_LITERAL ')')?;

sampleSize
    : '-'? (INTEGER_LITERAL | NUMBER_LITERAL) PERCENT                             # samplePercent
    | expression ROWS                                                             # sampleRows
    | BUCKET INTEGER_LITERAL OUT OF INTEGER_LITERAL (ON expression)?              # sampleBucket
    | expression                                                                  # sampleBytes
    ;

lateralView
    : LATERAL VIEW OUTER? function=name '(' arguments? ')' qualifier=name (AS? bareTableAlias (',' bareTableAlias)*)?
    ;

inlineTable: VALUES expressions tableAlias?;

tableAlias: (AS name | bareTableAlias) nameList?;
