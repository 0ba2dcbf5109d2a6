package dev.mullion.columns.setting;

import dev.mullion.columns.error.Condition;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where jobs run, as {@link Settings#MASTER} says. */
public sealed interface Master {
    /** In this process, on a number of threads or on {@code *}. */
    record Local(String threads) implements Master {
        private static final Pattern FORM = Pattern.compile("local(?:\\[\\s*(\\d+|\\*)\\s*(?:,\\s*\\d+\\s*)?])?");
    }

    /** On the Flink cluster that has this REST address. */
    record Flink(String host, int port) implements Master {
        private static final Pattern FORM =
                Pattern.compile("flink://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");
        private static final int USUAL_PORT = 8081;
        private static final int LAST_PORT = 65_535;

        @Override
        public String toString() {
            return "flink://" + host + ":" + port;
        }
    }

    static Master parse(String written) {
        String master = written.strip();
        Matcher local = Local.FORM.matcher(master);
        if (local.matches()) {
            return new Local(Objects.requireNonNullElse(local.group(1), "1"));
        }
        Matcher flink = Flink.FORM.matcher(master);
        if (flink.matches()) {
            int port = flink.group(2) == null ? Flink.USUAL_PORT : Integer.parseInt(flink.group(2));
            if (port <= Flink.LAST_PORT) {
                return new Flink(flink.group(1), port);
            }
        }
        throw Condition.UNSUPPORTED_FEATURE
                .error("The master '%s' is not supported.", master.replaceFirst("//.*@", "//***@"))
                .hint(advice(master));
    }

    private static String advice(String master) {
        String then = " Then give its REST address as the master, flink://host:port. See docs/cluster.md.";
        if (master.startsWith("yarn")) {
            return "Mullion runs on YARN through Flink: start a cluster with Flink's bin/yarn-session.sh --detached."
                    + then;
        }
        if (master.startsWith("k8s://")) {
            return "Mullion runs on Kubernetes through Flink: start a cluster with Flink's bin/kubernetes-session.sh."
                    + then;
        }
        return "Use local, local[n], local[*] or flink://host:port.";
    }
}
