package dev.mullion.columns.setting;

/** How strictly bad values and overflow are treated: the three states of {@code spark.sql.ansi.enabled}. */
public enum AnsiMode {
    /** Not set: as {@link #ON}, except that datetime functions give a counted NULL for input they cannot parse. */
    DEFAULT,
    ON,
    OFF
}
