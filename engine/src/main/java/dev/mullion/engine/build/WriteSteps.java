package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.Effect;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.WritableTable.Accepts;
import dev.mullion.engine.sink.Write;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.stream.StreamTraits;
import java.util.List;

/** Puts a table's stages behind the rows that it is to take. */
final class WriteSteps {
    private static final Condition UPDATES_REFUSED = new Condition("UNSUPPORTED_FEATURE.UPDATING_INSERT", "0A000");

    private WriteSteps() {}

    static Node of(Write write, Flow rows) {
        if (rows.updates()) {
            requireTakesUpdates(write.table());
        }
        Flow flow = rows;
        WritableTable.Input input = new WritableTable.Input(
                rows.updates(), new StreamTraits().isStream(write.plan()), isEndless(write.plan()));
        boolean isGathered = false;
        for (WritableTable.Stage stage : write.table().stages(input)) {
            isGathered |= stage.exchange() instanceof Exchange.Gather;
            OperatorFactory step = isGathered && !input.streaming() ? new Effect(stage.factory()) : stage.factory();
            flow = flow.then(stage.exchange(), stage.name(), step, List.of());
        }
        return flow.node();
    }

    private static void requireTakesUpdates(WritableTable table) {
        if (table.accepts() == Accepts.APPENDS) {
            throw UPDATES_REFUSED
                    .error("The query updates rows that it has given, but %s only takes new rows.", table.description())
                    .hint("Group by a time window, run in batch mode, or write to a table that takes updates.");
        }
        if (table.accepts() == Accepts.UPSERTS && table.primaryKey().isEmpty()) {
            throw UPDATES_REFUSED
                    .error("The query updates rows that it has given, but %s has no key for them.", table.description())
                    .hint("Declare PRIMARY KEY (…) NOT ENFORCED.");
        }
    }

    static boolean isEndless(Plan plan) {
        return plan instanceof Scan scan
                ? scan.table().isEndless()
                : plan.inputs().stream().anyMatch(WriteSteps::isEndless);
    }
}
