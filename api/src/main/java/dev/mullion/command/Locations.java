package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.TableFiles;
import org.jspecify.annotations.Nullable;

/** Locations as they are stored and shown. */
public final class Locations {
    private Locations() {}

    /** As a URI that is not percent-encoded. */
    public static String shown(String location) {
        return location.startsWith("/") ? "file:" + location : location;
    }

    /** What is stored must mean the same from any working folder. */
    static @Nullable String absolute(@Nullable String written) {
        if (written != null && written.isBlank()) {
            throw new Condition("INVALID_EMPTY_LOCATION", "42K05").error("A location cannot be empty.");
        }
        return written == null ? null : TableFiles.get().pathOf(written).toString();
    }
}
