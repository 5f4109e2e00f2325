package dev.vonk.engine.catalog;

import java.nio.file.Path;
import java.util.Map;

/// @param location the folder in which its new managed tables go
public record Database(String name, String comment, Path location, String owner, Map<String, String> properties) {}
