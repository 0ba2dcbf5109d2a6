package dev.mullion.session;

import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.SharedQuery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds what a plan reads. */
public final class Sources {
    private Sources() {}

    /** The URIs of its files, each once. */
    public static List<String> filesOf(Plan plan) {
        return tablesOf(List.of(plan)).stream()
                .flatMap(table -> table.inputFiles().stream())
                .distinct()
                .toList();
    }

    static List<StoredRows> storedRowsOf(List<Plan> plans) {
        return tablesOf(plans).stream()
                .filter(StoredRows.class::isInstance)
                .map(StoredRows.class::cast)
                .toList();
    }

    static List<Table> tablesOf(List<Plan> plans) {
        List<Table> tables = new ArrayList<>();
        Set<SharedQuery> opened = new HashSet<>();
        Deque<Plan> open = new ArrayDeque<>(plans);
        while (!open.isEmpty()) {
            Plan plan = open.pop();
            if (plan instanceof Scan scan && scan.table() instanceof SharedQuery query) {
                if (opened.add(query)) {
                    open.push(query.plan());
                }
            } else if (plan instanceof Scan scan) {
                tables.add(scan.table());
            }
            plan.inputs().reversed().forEach(open::push);
        }
        return tables;
    }
}
