package dev.mullion.broker;

import java.io.IOException;

/** Runs a command beside a new broker, whose address it finds in the variable {@code KAFKA_SERVERS}. */
public final class WithBroker {
    private WithBroker() {}

    public static void main(String[] command) throws IOException, InterruptedException {
        int status;
        try (LocalBroker broker = LocalBroker.startTemporary()) {
            ProcessBuilder process = new ProcessBuilder(command).inheritIO();
            process.environment().put("KAFKA_SERVERS", broker.servers());
            status = process.start().waitFor();
        }
        System.exit(status);
    }
}
