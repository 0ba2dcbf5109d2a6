package dev.mullion.planner.catalog;

import java.util.List;

/** A stored function, whose class is on the class path or in one of the {@code jars}. */
public record CatalogFunction(QualifiedName name, String className, List<String> jars) {}
