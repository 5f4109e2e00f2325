// DELETE, UPDATE and MERGE.
parser grammar RowChanges;

rowChange
    : DELETE FROM changedTable (WHERE expression)?                                # deleteRows
    | UPDATE changedTable SET rowAssignments (WHERE expression)?                  # updateRows
    | MERGE (WITH SCHEMA EVOLUTION)? INTO changedTable USING source ON expression
      whenMatched* whenNotMatched* whenNotMatchedBySource*                        # mergeRows
    ;

changedTable: multipartName tableAlias?;

whenMatched: WHEN MATCHED (AND expression)? THEN (DELETE | UPDATE SET ('*' | rowAssignments));

whenNotMatched
    : WHEN (NOT | '!') MATCHED (BY TARGET)? (AND expression)? THEN
      INSERT ('*' | '(' multipartName (',' multipartName)* ')' VALUES '(' expressions ')')
    ;

whenNotMatchedBySource: WHEN (NOT | '!') MATCHED BY SOURCE (AND expression)? THEN (DELETE | UPDATE SET rowAssignments);

rowAssignments: multipartName ('=' | '==') expression (',' multipartName ('=' | '==') expression)*;
