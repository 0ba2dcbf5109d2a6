package dev.mullion.engine.build;

import dev.mullion.engine.job.Node;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.Write;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.DeadLetters;
import dev.mullion.planner.plan.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends the records that a table cannot parse to another, in the same job and so with the same guarantee. */
final class DeadLetterSteps {
    private record Diverted(Write write, Flow letters, boolean isStream) {}

    /** By the name of the table, so that one which is read twice has its letters written once. */
    private final Map<String, Diverted> tables = new LinkedHashMap<>();

    private final Flow.Ids ids;
    private final BindContext context;

    DeadLetterSteps(Flow.Ids ids, BindContext context) {
        this.ids = ids;
        this.context = context;
    }

    /** The sound rows of {@code source}, which gives the scan's columns and then the letter. */
    Flow divert(Scan scan, DeadLetters letters, Node source) {
        boolean isStream = scan.table().isStream();
        Column letter = letters.letter();
        Flow rows = new Flow(
                isStream ? source : new Node.Shared(source), Operands.concat(scan.columns(), List.of(letter)), ids);
        tables.computeIfAbsent(
                letters.source(),
                ignored -> new Diverted(
                        new Write(scan, (WritableTable) letters.target()),
                        SideWrites.stored(rows, letter, letters.values(), context),
                        isStream));
        return rows.filter(List.of(FunctionTable.call("isnull", context, letter)), Set.copyOf(scan.columns()));
    }

    /** The job's root with the steps that write the letters. */
    Node addTo(Node root) {
        List<Node> ends = new ArrayList<>(List.of(root));
        for (Diverted table : tables.values()) {
            ends.add(
                    table.isStream()
                            ? SideWrites.until(
                                    root, "dead-letters", table.letters().node(), table.write(), ids)
                            : WriteSteps.of(table.write(), table.letters()));
        }
        return tables.isEmpty() ? root : new Node.Concat(ends);
    }
}
