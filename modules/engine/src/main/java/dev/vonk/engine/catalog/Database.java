package dev.vonk.engine.catalog;

import java.nio.file.Path;
/// @param location the folder in which its new managed tables go
import java.util.Map;

public record Database(String name, String comment, Path location, String owner, Map<String, String> properties) {}
