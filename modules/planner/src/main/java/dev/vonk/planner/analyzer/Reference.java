package dev.vonk.planner.analyzer;

import java.util.List;

/// What a name was found to mean: a column, and the members to take from it.
record Reference(Attribute attribute, List<String> members) {}
