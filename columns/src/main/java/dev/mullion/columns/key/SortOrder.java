package dev.mullion.columns.key;

import java.io.Serializable;

/** The direction of one sort key, and where its nulls go. */
public record SortOrder(boolean descending, boolean nullsFirst) implements Serializable {
    public static final SortOrder ASCENDING = new SortOrder(false, true);
    public static final SortOrder DESCENDING = new SortOrder(true, false);

    /** As SQL writes it in full: {@code ASC NULLS FIRST}. */
    public String sql() {
        return (descending ? "DESC" : "ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
}
