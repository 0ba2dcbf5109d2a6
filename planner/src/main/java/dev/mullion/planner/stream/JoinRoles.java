package dev.mullion.planner.stream;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Which columns still tell time behind a join. */
final class JoinRoles {
    private JoinRoles() {}

    static Map<Column, TimeRole> of(Join join, StreamTraits traits) {
        Map<Column, TimeRole> found = new HashMap<>();
        Join.Kind kind = join.kind();
        Optional<Join> lookup = StaticJoin.withStreamOnLeft(join, traits);
        if (lookup.isPresent()) {
            keep(lookup.get().left(), traits, found, (column, role) -> true);
            return found;
        }
        JoinTiming timing = JoinTiming.of(join, traits).orElse(null);
        if (timing != null && !kind.padsRightRows()) {
            keep(join.left(), traits, found, (column, role) -> survives(timing, join.left(), column, role));
        }
        if (timing != null && !kind.padsLeftRows() && kind.hasRightColumns()) {
            keep(join.right(), traits, found, (column, role) -> survives(timing, join.right(), column, role));
        }
        if (timing instanceof JoinTiming.Interval interval && interval.time() == TimeRole.Time.EVENT) {
            found.put(interval.left(), TimeRole.Time.EVENT);
            found.put(interval.right(), TimeRole.Time.EVENT);
        }
        return found;
    }

    /** Rows that wait for partners fall behind the watermark, except in the times of the window that they wait for. */
    private static boolean survives(JoinTiming timing, Plan side, Column column, TimeRole role) {
        if (role == TimeRole.Time.PROCESSING) {
            return true;
        }
        if (!(timing instanceof JoinTiming.SameWindow same)) {
            return false;
        }
        List<TimeWindows> joined = List.of(same.left().windows(), same.right().windows());
        return switch (role) {
            case TimeRole.Time ignored -> StreamTraits.isWindowTime(side, column);
            case TimeRole.WindowStart start -> joined.contains(start.windows());
            case TimeRole.WindowEnd end -> joined.contains(end.windows());
            case TimeRole.Window window -> joined.contains(window.end().windows());
        };
    }

    private static void keep(
            Plan side, StreamTraits traits, Map<Column, TimeRole> found, BiPredicate<Column, TimeRole> wanted) {
        for (Column column : side.columns()) {
            traits.role(side, column)
                    .filter(role -> wanted.test(column, role))
                    .ifPresent(role -> found.put(column, role));
        }
    }
}
