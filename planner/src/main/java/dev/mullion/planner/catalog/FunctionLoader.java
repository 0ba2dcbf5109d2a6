package dev.mullion.planner.catalog;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.Optional;

/** Lets a connector serve {@code CREATE FUNCTION … AS 'class'}. It is found by {@link java.util.ServiceLoader}. */
public interface FunctionLoader {
    /** The function of that name, given in lower case, or empty if the class is not of a kind that this loader knows. */
    Optional<FunctionDefinition> load(String name, Class<?> implementation);
}
