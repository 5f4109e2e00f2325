package dev.vonk.syntax;

/// What a piece of SQL is: a query, which stays lazy, or a command, which runs at once.
public sealed interface Statement permits Relation, Command {}
