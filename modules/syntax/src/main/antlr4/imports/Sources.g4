// What stands after FROM.
parser grammar Sources;

from: joinChain (',' joinChain)* lateralView*;
joinChain: source (join | sourceSuffix)*;

join: NATURAL? joinType? JOIN source (ON expression | USING nameList)?;
joinType: INNER | CROSS | LEFT? (SEMI | ANTI) | (LEFT | RIGHT | FULL) OUTER?;

source
    : unsupportedSource                                                           # refusedSource
    | inlineTable                                                                 # valuesSource
    | multipartName '(' arguments? ')' tableAlias?                                # functionSource
    | multipartName tableModifier? tableAlias?                                    # namedSource
    | '(' query ')' tableModifier? tableAlias?                                    # querySource
    | '(' joinChain ')' tableModifier? tableAlias?                                # nestedSource
    ;

lateralView
    : LATERAL VIEW OUTER? function=name '(' arguments? ')' qualifier=name (AS? bareTableAlias (',' bareTableAlias)*)?
    ;

inlineTable: VALUES expressions tableAlias?;

tableAlias: (AS name | bareTableAlias) nameList?;
