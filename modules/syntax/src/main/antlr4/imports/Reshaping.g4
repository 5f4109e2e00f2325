// PIVOT and UNPIVOT.
parser grammar Reshaping;

pivot: PIVOT '(' selectItem (',' selectItem)* FOR (name | nameList) IN '(' pivotValue (',' pivotValue)* ')' ')';

pivotValue: selectItem;

unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)?
      '(' (valueName=name | nameList) FOR label=name IN '(' unpivotColumns (',' unpivotColumns)* ')' ')'
      (AS alias=name | bareTableAlias)?
    ;

unpivotColumns: (multipartName | '(' multipartName (',' multipartName)* ')') (AS? name)?;
