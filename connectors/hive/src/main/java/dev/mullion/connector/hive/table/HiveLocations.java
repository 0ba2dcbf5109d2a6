package dev.mullion.connector.hive.table;

/** Locations as the metastore has them: with a scheme, and not percent-encoded. */
public final class HiveLocations {
    private HiveLocations() {}

    /** Without a scheme, the server would put the path on its own default file system. */
    public static String toHive(String location) {
        return location.startsWith("/") ? "file:" + location : location;
    }

    /** A local one becomes a plain path. */
    public static String fromHive(String location) {
        return location.replaceFirst("^file:(//)?/", "/");
    }
}
