package dev.vonk.engine.catalog;

import java.util.Map;

/// A function that lasts beyond its session. The catalog keeps its definition and does not look inside it.
public record StoredFunction(QualifiedName name, Map<String, String> definition) {}
