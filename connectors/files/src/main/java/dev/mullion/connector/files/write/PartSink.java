package dev.mullion.connector.files.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.engine.sink.WritableTable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The folder of a declared table, which gets parts for as long as a job runs. */
public record PartSink(String name, Location folder, Encoding encoding, Rolling rolling) implements WritableTable {
    @Override
    public String description() {
        return "the filesystem table " + name;
    }

    @Override
    public Accepts accepts() {
        return Accepts.APPENDS;
    }

    @Override
    public List<Stage> stages(Input input) {
        if (!(encoding instanceof LineEncoding text)) {
            return List.of(parts(encoding, input));
        }
        return List.of(
                new Stage(
                        "lines",
                        Exchange.SPREAD,
                        context -> new ToLines(text.lines().newEncoder(), new Output(context))),
                parts(text.ofEncodedLines(), input));
    }

    private Stage parts(Encoding ofParts, Input input) {
        return new Stage("parts", input.inOrder(), PartWriter.factory(folder, ofParts, rolling, input.endless()));
    }

    /** Lets all threads encode lines. */
    private static final class ToLines extends StatelessOperator {
        private final Function<Batch, BytesVector> encoder;
        private final Output output;

        ToLines(Function<Batch, BytesVector> encoder, Output output) {
            this.encoder = encoder;
            this.output = output;
        }

        @Override
        public void push(int input, Batch batch) {
            output.set(new Batch(batch.size(), encoder.apply(batch)));
        }

        @Override
        public @Nullable Batch poll() {
            return output.poll();
        }
    }
}
