package dev.mullion.connector.kafka.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.WriteId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Topics as the target of a write. With a primary key, they take upserts. */
public record TopicTarget(String description, Writing writing, Encoding encoding, List<Integer> primaryKey)
        implements WritableTable {
    @Override
    public Accepts accepts() {
        return primaryKey.isEmpty() ? Accepts.APPENDS : Accepts.UPSERTS;
    }

    @Override
    public WritableTable once(WriteId id) {
        return writing.exactlyOnce()
                ? new TopicTarget(
                        description, new Writing(writing.client(), true, writing.idPrefix(), id), encoding, primaryKey)
                : this;
    }

    /** The rows become messages on all threads. */
    @Override
    public List<Stage> stages(Input input) {
        List<Stage> stages = new ArrayList<>();
        stages.add(new Stage("messages", Exchange.SPREAD, Encoder.factory(encoding)));
        if (input.updates()) {
            stages.add(new Stage("upserts", Exchange.GATHER, context -> new Tombstones()));
        }
        stages.add(new Stage(
                "kafka",
                writing.once() == null ? input.inOrder() : Exchange.GATHER,
                KafkaWriter.factory(writing, input.endless())));
        return stages;
    }

    private static final class Encoder extends StatelessOperator {
        private final UnaryOperator<Batch> encoder;
        private final Output output;

        private Encoder(UnaryOperator<Batch> encoder, Output output) {
            this.encoder = encoder;
            this.output = output;
        }

        static OperatorFactory factory(Encoding encoding) {
            return context -> new Encoder(encoding.newEncoder(), new Output(context));
        }

        @Override
        public void push(int input, Batch batch) {
            output.set(encoder.apply(batch));
        }

        @Override
        public @Nullable Batch poll() {
            return output.poll();
        }
    }
}
