package dev.mullion.driver.metadata;

import java.util.Objects;

/** The version in the manifest of the driver's jar. */
public final class Release {
    static final String VERSION =
            Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "0.0-unpackaged");

    private Release() {}

    public static int major() {
        return part(0);
    }

    public static int minor() {
        return part(1);
    }

    private static int part(int index) {
        return Integer.parseInt(VERSION.split("\\D")[index]);
    }
}
