package dev.mullion.cli;

import dev.mullion.Session;
import dev.mullion.columns.setting.Durations;
import dev.mullion.connect.ConnectServer;
import dev.mullion.connect.ServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code mullion serve}: a Spark Connect server, until it is interrupted. */
record ServeCommand(ParseResult options, Streams streams) {
    private static final String HOST = "--host";
    private static final String PORT = "--port";
    private static final String TOKEN_FILE = "--token-file";
    private static final String CERTIFICATE = "--tls-cert";
    private static final String KEY = "--tls-key";
    private static final String IDLE = "--idle-timeout";
    /** The client reads the same variable. */
    private static final String TOKEN_VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN";

    static CommandSpec specification() {
        CommandSpec serve = CommandSpec.create().name("serve");
        serve.usageMessage().sortOptions(false).description("Serves PySpark and other Spark Connect clients.");
        return serve.addOption(option(PORT, int.class, "PORT", "15002 by default, and 0 for any free one."))
                .addOption(option(HOST, InetAddress.class, "ADDRESS", "Loopback by default. Any other needs a token."))
                .addOption(option(TOKEN_FILE, Path.class, "FILE", "Holds the token that clients must bring."))
                .addOption(option(CERTIFICATE, Path.class, "FILE", "The certificate chain for TLS, in PEM form."))
                .addOption(option(KEY, Path.class, "FILE", "Its private key, in PEM form."))
                .addOption(option(IDLE, String.class, "TIME", "When an idle session ends: '1 h' by default."))
                .addMixin("session", SessionOptions.mixin());
    }

    private static OptionSpec option(String name, Class<?> type, String label, String description) {
        return OptionSpec.builder(name)
                .type(type)
                .paramLabel(label)
                .description(description)
                .build();
    }

    int run() {
        ServerOptions where = serverOptions();
        try (Session session = SessionOptions.of(options, streams).builder().create();
                ConnectServer server = ConnectServer.start(session, where)) {
            streams.report("Listening on sc://" + where.address().getHostAddress() + ":" + server.port());
            awaitInterrupt();
            return ExitCode.SUCCESS;
        }
    }

    /** The interrupt is used up, so that closing can wait for what is running. */
    private static void awaitInterrupt() {
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
    }

    private ServerOptions serverOptions() {
        if (options.hasMatchedOption(CERTIFICATE) != options.hasMatchedOption(KEY)) {
            throw wrong("TLS needs both " + CERTIFICATE + " and " + KEY + ".");
        }
        Duration idleTime = options.hasMatchedOption(IDLE)
                ? Durations.parse(options.matchedOptionValue(IDLE, ""))
                        .filter(Duration::isPositive)
                        .orElseThrow(() -> wrong(IDLE + " takes a time such as '30 min'."))
                : ServerOptions.USUAL_IDLE_TIME;
        return new ServerOptions(
                options.matchedOptionValue(HOST, InetAddress.getLoopbackAddress()),
                options.matchedOptionValue(PORT, ServerOptions.USUAL_PORT),
                token(),
                options.hasMatchedOption(KEY) ? new ServerOptions.Tls(path(CERTIFICATE), path(KEY)) : null,
                idleTime);
    }

    /** A token is never an argument, which every user of the machine could read. */
    private @Nullable String token() {
        try {
            return options.hasMatchedOption(TOKEN_FILE)
                    ? Files.readString(path(TOKEN_FILE)).strip()
                    : System.getenv(TOKEN_VARIABLE);
        } catch (IOException unreadable) {
            throw wrong("Cannot read the token from " + path(TOKEN_FILE) + ".");
        }
    }

    private Path path(String option) {
        return options.matchedOptionValue(option, Path.of(""));
    }

    private ParameterException wrong(String message) {
        return new ParameterException(options.commandSpec().commandLine(), message);
    }
}
