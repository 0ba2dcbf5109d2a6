package dev.mullion.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.WritableTable.Stage;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.stream.time.ManualClock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Drives a sink's operators as a runner that takes checkpoints would. */
class SnapshotTest {
    private static final StructType SCHEMA =
            new StructType().add("k", ScalarType.INT).add("v", ScalarType.INT);

    @Test
    void aSnapshotCommitsAndARestoredSinkKnowsEachKeysRows() throws SQLException, IOException {
        try (Fixture db = new Fixture("jdbc:h2:mem:" + UUID.randomUUID())) {
            db.remote("CREATE TABLE t (k INT PRIMARY KEY, v INT)");
            Map<String, String> options =
                    Map.of("url", db.url, "table-name", "t", "username", "tester", "password", Server.PASSWORD);
            FlinkTable table =
                    new FlinkTable(new ConnectorSpec("t", "jdbc", options, SCHEMA, List.of(0)), Settings.DEFAULTS);
            List<Stage> stages = ((WritableTable) table.write()).stages(new WritableTable.Input(true, true, true));
            try (ObjectOutputStream shipped = new ObjectOutputStream(new ByteArrayOutputStream())) {
                shipped.writeObject(stages.stream().map(Stage::factory).toList());
            }
            List<Batch> state = new ArrayList<>();
            run(stages, state, List.of(List.of(1, 10, true), List.of(1, 20, true)));
            assertThat(db.remote("SELECT * FROM t")).containsExactly("1|20");
            run(stages, state, List.of(List.of(1, 20, false)));
            assertThat(db.remote("SELECT * FROM t")).containsExactly("1|10");
            run(stages, state, List.of(List.of(1, 10, false)));
            assertThat(db.remote("SELECT * FROM t")).isEmpty();
        }
    }

    /** New instances go on from the state, take the changes, write their own state, and are dropped. */
    private static void run(List<Stage> stages, List<Batch> state, List<List<Object>> changes) {
        try (Operator upserts = stages.getFirst().factory().create(new Context());
                Operator sink = stages.getLast().factory().create(new Context())) {
            state.forEach(upserts::restore);
            state.clear();
            upserts.push(
                    0, BoxedRows.toBatch(SCHEMA.add("sign", ScalarType.BOOLEAN).types(), changes));
            sink.push(0, upserts.poll());
            upserts.snapshot((group, rows) -> state.add(rows));
            sink.snapshot((group, rows) -> state.add(rows));
        }
    }

    /** One instance, whose clock stands still. */
    private record Context(
            int batchSize,
            int instance,
            int instances,
            Clock clock,
            Settings settings,
            MemoryAccount memory,
            UnparsedValues unparsed)
            implements OperatorContext {
        Context() {
            this(100, 0, 1, new ManualClock(), Settings.DEFAULTS, null, new UnparsedValues());
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<T> make) {
            return make.get();
        }

        @Override
        public void sideOutput(int tag, Batch rows) {}

        @Override
        public void dropLate(Batch rows) {}

        @Override
        public void markIdle() {}
    }
}
