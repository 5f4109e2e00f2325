// The entry points. Each topic has a grammar of its own in imports/, and a builder in dev.vonk.syntax.builder.
parser grammar SqlGrammar;

options { tokenVocab = SqlLexer; superClass = ParserBase; }

import Commands, Procedural, Catalog, Upkeep, RowChanges, Queries, Pipes, Reshaping, Sources, Expressions, Windows, Literals, Types, Names, Unsupported;

wholeStatement: statement ';'* EOF;
wholeInserts: insertsAfterSource ';'* EOF;
wholeExpression: selectItem EOF;
wholeFunctionBody: functionBody EOF;
wholeType: type EOF;
wholeSchema: (type | fields) EOF;
wholeName: multipartName EOF;
wholeHints: hint (','? hint)* EOF;
