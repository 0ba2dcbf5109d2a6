package dev.mullion.connector.kafka.sql;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.KafkaErrors;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.connector.kafka.client.Subscription;
import dev.mullion.connector.kafka.write.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes messages from the rows of a table.
 *
 * @param topic for the rows that name none, or null if each must
 * @param partition where all messages go, or null to let Kafka's producer choose
 */
record RowEncoding(
        RowLayout layout,
        Subscription allowed,
        @Nullable String topic,
        @Nullable Integer partition) implements Encoding {
    @Override
    public UnaryOperator<Batch> newEncoder() {
        Function<Batch, BytesVector> values = encoder(layout.value());
        Function<Batch, BytesVector> keys = layout.key() == null ? null : encoder(layout.key());
        int physical = layout.physical().fields().size();
        int width = physical + layout.metadata().size();
        return rows -> {
            Vector[] columns = Messages.blank(topic, rows.size());
            columns[Messages.PARTITION] = Values.constant(ScalarType.INT, partition, rows.size());
            columns[Messages.VALUE] = values.apply(rows);
            if (keys != null) {
                columns[Messages.KEY] = keys.apply(rows);
            }
            for (int column = physical; column < width; column++) {
                switch (layout.metadata().get(column - physical)) {
                    case TOPIC -> columns[Messages.TOPIC] = topics(rows.column(column));
                    case TIMESTAMP -> columns[Messages.TIMESTAMP] = rows.column(column);
                    default -> columns[Messages.HEADERS] = rows.column(column);
                }
            }
            return new Batch(rows.size(), columns)
                    .append(rows.selectRange(width, rows.width()).columns());
        };
    }

    private static Function<Batch, BytesVector> encoder(RowLayout.Side side) {
        int[] positions = side.columns().stream().mapToInt(Integer::intValue).toArray();
        return side.format().newEncoder().compose(rows -> rows.select(positions));
    }

    /** Data cannot steer a row to a topic that the table does not name. */
    private Vector topics(Vector given) {
        List<@Nullable String> names = new ArrayList<>();
        for (int row = 0; row < given.size(); row++) {
            String name = given.isNull(row) ? topic : (String) Values.get(given, row, ScalarType.STRING);
            if (name != null && !allowed.includes(name)) {
                throw KafkaErrors.NO_TOPIC.error(
                        "A row is meant for the topic %s, but its table is of %s.", name, allowed);
            }
            names.add(name);
        }
        return Values.toVector(ScalarType.STRING, names);
    }
}
