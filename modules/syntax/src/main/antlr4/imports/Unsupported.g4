// Spark syntax that the tree cannot express. Each rule matches just enough to be sure of the feature, and refuses it
// by name: the text is then rejected whatever follows, and no builder sees it. To support a feature, move its rule to
// its topic and complete it. Whole statements are refused in UnsupportedStatements.java.
parser grammar Unsupported;

recursive: RECURSIVE {refuse("recursive CTEs");};
changeAfterWith: (MERGE | UPDATE | DELETE) {refuse(upperCase($start));};
fromFirst: FROM {refuse("queries that begin with FROM");} from;
pipe: '|>' {refuse("the pipe operator |>");};
hint: HINT {refuse("hints");};
scriptTransform
    : (SELECT TRANSFORM '(' quantifier? expressions ')' | (MAP | REDUCE) expressions) (USING | WORD WORD WORD)
      {refuse("script transformations (TRANSFORM ... USING)");}
    ;

groupingSets
    : (ROLLUP | CUBE) {refuse(upperCase($start));} skipped
    | GROUPING SETS {refuse("GROUPING SETS");}
    ;

groupingSuffix
    : WITH kind=(ROLLUP | CUBE) {refuse(upperCase($kind));}
    | GROUPING SETS {refuse("GROUPING SETS");}
    ;

unsupportedSource
    : LATERAL {refuse("LATERAL");} source
    | IDENTIFIER {refuse("the IDENTIFIER clause");} skipped
    | STREAM {refuse("Structured Streaming (STREAM)");} skipped
    ;

sourceSuffix
    : PIVOT {refuse("PIVOT");} skipped
    | UNPIVOT {refuse("UNPIVOT");} ((INCLUDE | EXCLUDE) NULLS)? skipped
    ;

tableModifier
    : TABLESAMPLE {refuse("TABLESAMPLE");} skipped
    | FOR? (VERSION | TIMESTAMP | SYSTEM_VERSION | SYSTEM_TIME) AS OF {refuse("time travel (AS OF)");}
    | WITH {refuse("table options (WITH)");} skipped
    ;

unsupportedPrimary
    : ('?' | ':' name) {refuse("parameter markers");}
    | IDENTIFIER {refuse("the IDENTIFIER clause");} skipped
    ;

unsupportedSelector
    : collate
    | ':' {refuse("paths into semi-structured values (:)");} (name | '[')
    | '.' name {refuse("qualified function names");} skipped
    ;

unsupportedArgument
    : TABLE {refuse("table arguments");} skipped
    ;

collate: COLLATE {refuse("collations (COLLATE)");} multipartName;
starExcept: EXCEPT '(' multipartName (',' multipartName)* ')' {refuse("* EXCEPT");};
withinGroup: WITHIN GROUP {refuse("WITHIN GROUP");};

skipped: '(' (skipped | ~('(' | ')'))* ')';
