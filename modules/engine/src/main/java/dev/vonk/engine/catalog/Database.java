package dev.vonk.engine.catalog;

import dev.vonk.formats.storage.Location;
import java.util.Map;

/// @param location the folder in which its new managed tables go
public record Database(String name, String comment, Location location, String owner, Map<String, String> properties) {}
