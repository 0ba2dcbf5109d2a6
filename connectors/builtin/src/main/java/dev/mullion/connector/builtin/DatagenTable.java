package dev.mullion.connector.builtin;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A table that is declared with {@code 'connector' = 'datagen'}. */
final class DatagenTable implements ConnectorTable {
    private static final String RATE = "rows-per-second";
    private static final String ROWS = "number-of-rows";
    private static final String SEED = "seed";
    private static final long USUAL_RATE = 10_000;

    private final ConnectorSpec spec;
    private final List<Generator> generators = new ArrayList<>();
    private final long rate;
    private final boolean statesRate;
    private final long rows;

    DatagenTable(ConnectorSpec spec, Settings settings) {
        this.spec = spec;
        List<String> known = new ArrayList<>(List.of(RATE, ROWS, SEED));
        spec.schema().fields().forEach(field -> known.addAll(FieldOptions.names(field)));
        ConnectorOptions options = new ConnectorOptions(spec, known);
        rate = options.wholeNumber(RATE, USUAL_RATE, 1, Long.MAX_VALUE);
        statesRate = options.has(RATE);
        Draws draws = new Draws(
                options.wholeNumber(SEED, ThreadLocalRandom.current().nextLong(), Long.MIN_VALUE, Long.MAX_VALUE));
        long limit = options.wholeNumber(ROWS, GeneratedRows.ENDLESS, 0, Long.MAX_VALUE);
        for (Field field : spec.schema().fields()) {
            FieldOptions ofField = new FieldOptions(options, field);
            generators.add(ofField.generator(draws.fork(generators.size()), Zone.of(settings.timeZone())));
            limit = Math.min(limit, generators.getLast().rows());
        }
        rows = limit;
    }

    @Override
    public boolean isEndless() {
        return rows == GeneratedRows.ENDLESS;
    }

    @Override
    public Table read(boolean asStream) {
        boolean isStream = asStream || isEndless();
        return new GeneratedRows(
                spec.name(),
                spec.schema(),
                List.copyOf(generators),
                rows,
                isStream || statesRate ? rate : Pace.UNLIMITED,
                isStream);
    }

    @Override
    public TargetTable write() {
        throw Condition.UNSUPPORTED_FEATURE
                .sub("TABLE_OPERATION")
                .error("Table %s cannot be written: the connector datagen only reads.", spec.name());
    }
}
