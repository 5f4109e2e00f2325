parser grammar Windows;

over: OVER window;
windowClause: WINDOW namedWindow (',' namedWindow)*;
namedWindow: name AS window;

window
    : name                                                                        # windowByName
    | '(' name ')'                                                                # windowByName
    | '(' (CLUSTER BY expressions | ((PARTITION | DISTRIBUTE) BY expressions)? ((ORDER | SORT) BY sortKeys)?)
      frame? ')'                                                                  # windowInPlace
    ;

frame: (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound);
frameBound: UNBOUNDED (PRECEDING | FOLLOWING) | CURRENT ROW | expression (PRECEDING | FOLLOWING);
