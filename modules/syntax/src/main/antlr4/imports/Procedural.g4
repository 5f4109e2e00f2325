// Variables, SQL functions and EXECUTE IMMEDIATE. The control flow of scripts is read by ScriptParser.java.
parser grammar Procedural;

proceduralStatement
    : DECLARE (OR REPLACE)? variable? multipartName (',' multipartName)* (initialValue | type initialValue?)?
                                                                                  # declareVariables
    | SET variable assignment (',' assignment)*                                   # setVariables
    | SET variable '(' targets ')' '=' '(' query ')'                              # setVariablesFromQuery
    | DROP TEMPORARY variable ifExists? multipartName                             # dropVariable
    | EXECUTE IMMEDIATE expression (INTO targets)?
      (USING ('(' selectItem (',' selectItem)* ')' | selectItem (',' selectItem)*))? # executeImmediate
    | CREATE (OR REPLACE)? temporary? FUNCTION ifNotExists? multipartName
      ( AS string {refuse("functions in Java classes (CREATE FUNCTION ... AS)");}
      | '(' (parameter (',' parameter)*)? ')'
        (RETURNS (TABLE ('(' fields ')')? | type))? characteristic* RETURN functionBody) # createFunction
    | DROP temporary? FUNCTION ifExists? multipartName                            # dropFunction
    | REFRESH FUNCTION multipartName                                              # refreshFunction
    ;

variable: VAR | VARIABLE;
initialValue: (DEFAULT | '=') expression;
assignment: multipartName '=' expression;
targets: multipartName (',' multipartName)*;

parameter: name type parameterOption*;

parameterOption
    : NOT NULL
    | comment
    | DEFAULT expression
    | barred=(GENERATED | PRIMARY | UNIQUE | CHECK | CONSTRAINT | REFERENCES) (skipped | ~('(' | ')' | ','))*
    ;

characteristic
    : LANGUAGE language=name
    | SPECIFIC specific=name
    | NOT? DETERMINISTIC
    | access=(NO | CONTAINS) SQL
    | access=(READS | MODIFIES) SQL DATA
    | (RETURNS NULL | CALLED) ON NULL INPUT
    | SQL SECURITY (INVOKER | DEFINER)
    | comment
    ;

functionBody: query | expression;
