package dev.mullion.status;

import dev.mullion.columns.error.MullionException;
import org.jspecify.annotations.Nullable;

/** Serves the status page beside a program that knows nothing of it: {@code -javaagent:mullion-status.jar[=PORT]}. */
public final class StatusAgent {
    private StatusAgent() {}

    public static void premain(@Nullable String port) {
        try {
            StatusPage page =
                    port == null || port.isEmpty() ? StatusPage.start() : StatusPage.start(Integer.parseInt(port));
            System.err.println("The status page is at " + page.address());
        } catch (MullionException | NumberFormatException refused) {
            // The JVM answers an agent's exception with a crash report.
            System.err.println(refused instanceof MullionException ? refused.getMessage() : port + " is not a port.");
            System.exit(1);
        }
    }
}
