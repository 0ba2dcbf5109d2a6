package dev.mullion.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/** The process of a {@link LocalBroker}, which runs in that broker's folder. */
public final class BrokerMain {
    static final String PROPERTIES = "server.properties";

    private BrokerMain() {}

    public static void main(String[] arguments) {
        Thread.ofPlatform().daemon().start(BrokerMain::endWithParent);
        if (!Files.exists(Path.of("data", "meta.properties"))) {
            StorageTool.execute(
                    new String[] {"format", "--config", PROPERTIES, "--cluster-id=" + Uuid.randomUuid()}, System.out);
        }
        Kafka.main(new String[] {PROPERTIES});
    }

    /** Standard input is a pipe from the parent, which closes however the parent ends. */
    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
