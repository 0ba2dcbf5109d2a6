package dev.mullion.connector.builtin;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.sink.SinkOperator;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import java.util.List;

/** Drops its rows once every value has been produced, so that timing a query into it times all the query's work. */
final class Blackhole implements WritableTable {
    private final String name;

    Blackhole(ConnectorSpec spec) {
        ConnectorOptions.requireKnown(spec, List.of());
        name = spec.name();
    }

    @Override
    public String description() {
        return "the blackhole table " + name;
    }

    @Override
    public Accepts accepts() {
        return Accepts.ANY_CHANGES;
    }

    @Override
    public List<Stage> stages(Input input) {
        return List.of(new Stage("blackhole", Exchange.FORWARD, context -> new Consumer()));
    }

    private static final class Consumer extends SinkOperator {
        @Override
        public void push(int input, Batch batch) {
            for (Vector column : batch.columns()) {
                column.flatten();
            }
        }
    }
}
