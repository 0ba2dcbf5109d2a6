package dev.mullion.connector.kafka.client;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;

/** Turns the failures of Kafka's clients into short errors that hold no secret. */
public final class KafkaErrors {
    public static final Condition FAILED = new Condition("KAFKA_FAILED", "58000");
    public static final Condition DATA_LOSS = new Condition("KAFKA_DATA_LOSS", "22000");
    public static final Condition NO_TOPIC = new Condition("KAFKA_TOPIC_NOT_FOUND", "42704");

    private static final String JAAS = "sasl.jaas.config";

    private KafkaErrors() {}

    /** The failure and its causes, outermost first. */
    public static List<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    }

    /** Closes a client also on a thread that was interrupted to stop it, where the client would refuse. */
    public static void closing(Runnable close) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            close.run();
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The failure is not kept as the cause, because its text may quote the properties. */
    static RuntimeException of(String what, Throwable failure, Map<String, String> properties) {
        List<Throwable> chain = chain(failure);
        if (chain.getLast() instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return new CancellationException("interrupted while waiting for Kafka");
        }
        // Its parser quotes the word at which it gave up, which may be any part of a password.
        if (Arrays.stream(chain.getLast().getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
            return FAILED.error("%s: the property %s cannot be parsed.", what, JAAS)
                    .hint("Its form is: LOGIN_MODULE required username=\"...\" password=\"...\";");
        }
        // A handshake or a login says more than the socket's failure below it.
        Throwable telling = chain.stream()
                .filter(ApiException.class::isInstance)
                .reduce((outer, inner) -> inner)
                .orElse(chain.getLast());
        String reason = telling.getClass().getSimpleName() + ": " + telling.getMessage();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            if (Secrets.isSecret(property.getKey(), property.getValue())
                    && !property.getValue().isEmpty()) {
                reason = reason.replace(property.getValue(), "***");
            }
        }
        MullionException error = FAILED.error("%s: %s", what, reason);
        return telling instanceof ProducerFencedException || telling instanceof InvalidProducerEpochException
                ? error.hint(
                        "A copy of the job has started, or the transaction took longer than transaction.timeout.ms."
                                + " A stream of DataFrames can take smaller triggers, as with maxOffsetsPerTrigger.")
                : error;
    }
}
