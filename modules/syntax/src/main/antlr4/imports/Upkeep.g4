// The commands that maintain a Delta table.
parser grammar Upkeep;

upkeep
    : OPTIMIZE deltaTable FULL? (WHERE expression)? (ZORDER BY (columnPaths | multipartName (',' multipartName)*))? VORDER?
                                                                                  # optimize
    | REORG TABLE deltaTable (WHERE expression)?
      APPLY '(' (PURGE | name {refuse("REORG with UPGRADE UNIFORM");}) ')'        # reorganize
    | VACUUM deltaTable vacuumOption*                                             # vacuum
    | RESTORE TABLE? deltaTable TO? asOf                                          # restore
    | describe HISTORY deltaTable (LIMIT INTEGER_LITERAL)?                        # describeHistory
    | describe DETAIL deltaTable                                                  # describeDetail
    | CONVERT TO DELTA multipartName (NO STATISTICS)? (PARTITIONED BY '(' fields ')')? # convertToDelta
    | GENERATE name FOR TABLE deltaTable                                          # generateManifest
    | (CREATE (OR REPLACE)? | REPLACE) TABLE ifNotExists? deltaTable (SHALLOW | DEEP)? CLONE multipartName asOf?
      (TBLPROPERTIES optionList)? location?                                       # clone
    | ALTER TABLE multipartName DROP FEATURE {refuse("DROP FEATURE");}            # dropFeature
    ;

deltaTable: multipartName | STRING_LITERAL;
columnPaths: '(' multipartName (',' multipartName)* ')';

vacuumOption
    : RETAIN hours=(INTEGER_LITERAL | NUMBER_LITERAL) HOURS
    | DRY RUN
    | LITE
    | FULL
    | USING {refuse("VACUUM with an inventory");}
    ;
