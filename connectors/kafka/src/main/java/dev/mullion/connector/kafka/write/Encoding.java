package dev.mullion.connector.kafka.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Messages;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/** How rows become {@link Messages}. Rows that update keep their sign as one more column. */
public interface Encoding extends Serializable {
    /** For one thread. */
    UnaryOperator<Batch> newEncoder();
}
