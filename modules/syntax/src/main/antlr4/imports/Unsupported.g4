// Spark syntax that the tree cannot express. Each rule matches just enough to be sure of the feature, and refuses it
// by name: the text is then rejected whatever follows, and no builder sees it. To support a feature, move its rule to
// its topic and complete it. Whole statements are refused in UnsupportedStatements.java.
parser grammar Unsupported;

scriptTransform
    : (SELECT TRANSFORM '(' quantifier? expressions ')' | (MAP | REDUCE) expressions) (USING | WORD WORD WORD)
      {refuse("script transformations (TRANSFORM ... USING)");}
    ;

unsupportedSource
    : STREAM {refuse("Structured Streaming (STREAM)");} skipped
    ;




skipped: '(' (skipped | ~('(' | ')'))* ')';
