package dev.mullion.engine.build;

import dev.mullion.engine.join.IntervalJoin;
import dev.mullion.engine.join.RegularJoin;
import dev.mullion.engine.join.WindowJoin;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.stream.EventTimes;
import dev.mullion.planner.stream.JoinTiming;
import dev.mullion.planner.stream.Lookups;
import dev.mullion.planner.stream.StaticJoin;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.stream.TimeRole;
import dev.mullion.planner.stream.WindowTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Joins of which a side is a stream. */
final class StreamJoinSteps {
    private StreamJoinSteps() {}

    static Flow of(Join written, Inputs inputs, Set<Column> needed) {
        Optional<Scan> lookedUp = Lookups.scanOf(written);
        if (lookedUp.isPresent()) {
            return LookupSteps.of(written, lookedUp.get(), inputs, needed);
        }
        StreamTraits traits = inputs.traits();
        Optional<Join> lookup = StaticJoin.withStreamOnLeft(written, traits);
        Join plan = lookup.orElse(written);
        Set<Column> read = Operands.reading(needed, plan.expressions());
        Flow left = inputs.build(plan.left(), read);
        Flow right = inputs.build(plan.right(), read);
        if (lookup.isPresent()) {
            // The table never changes, so a withdrawn row finds the partners that it had, and its sign passes through.
            return new JoinSteps(plan, left, right)
                    .sides(Operands.reading(needed, List.of(Flow.SIGN)), List.of())
                    .broadcast();
        }
        Optional<JoinTiming> timing =
                left.updates() || right.updates() ? Optional.empty() : JoinTiming.of(plan, traits);
        return switch (timing.orElse(null)) {
            // Rows at the watermark are late here, so their partners can go an instant earlier.
            case JoinTiming.Interval equal
            when equal.lower() == 0
                    && equal.upper() == 0
                    && equal.time() == TimeRole.Time.EVENT
                    && EventTimes.movesByTrigger(plan.left())
                    && EventTimes.movesByTrigger(plan.right()) ->
                atSameTime(
                        plan,
                        WindowSteps.shifted(equal.left(), -1),
                        WindowSteps.shifted(equal.right(), -1),
                        left,
                        right,
                        needed,
                        inputs.originals());
            case JoinTiming.Interval interval -> interval(plan, interval, left, right, needed, inputs.originals());
            case JoinTiming.SameWindow same
            when EventTimes.movesByTrigger(plan) ->
                atSameTime(
                        plan,
                        WindowTime.of(same.leftEnd(), same.left().windows().clock()),
                        WindowTime.of(same.rightEnd(), same.right().windows().clock()),
                        left,
                        right,
                        needed,
                        inputs.originals());
            case JoinTiming.SameWindow same -> window(plan, same, left, right, needed, inputs.originals());
            case null -> regular(plan, left, right, inputs, needed);
        };
    }

    private static Flow regular(Join plan, Flow left, Flow right, Inputs inputs, Set<Column> needed) {
        long ttl = inputs.context().settings().stateTtl().toMillis();
        JoinSteps.Sides sides = new JoinSteps(plan, left, right).sides(needed, List.of());
        // A static table is read only once, so its rows must stay.
        RegularJoin join = new RegularJoin(
                sides.spec(),
                new RegularJoin.Input(left.updates(), inputs.traits().isStream(plan.left()) ? ttl : 0),
                new RegularJoin.Input(right.updates(), inputs.traits().isStream(plan.right()) ? ttl : 0));
        Flow joined = sides.byKey("regular-join", join);
        return join.updates()
                ? new Flow(joined.node(), Operands.concat(joined.columns(), List.of(Flow.SIGN)), joined.ids())
                : joined;
    }

    private static Flow interval(
            Join plan,
            JoinTiming.Interval interval,
            Flow left,
            Flow right,
            Set<Column> needed,
            List<Column> originals) {
        boolean byClock = interval.time() == TimeRole.Time.PROCESSING;
        JoinSteps.Sides sides = new JoinSteps(
                        plan,
                        byClock ? TimeSteps.followClock(left, interval.left()) : left,
                        byClock ? TimeSteps.followClock(right, interval.right()) : right)
                .sides(needed, Operands.concat(List.of(interval.left(), interval.right()), originals));
        return sides.byKey(
                "interval-join",
                new IntervalJoin(
                        sides.spec(),
                        sides.left().columns().indexOf(interval.left()),
                        sides.right().columns().indexOf(interval.right()),
                        interval.lower(),
                        interval.upper()));
    }

    /** Spark gives a pair as soon as it has both rows, and lets them go once the watermark is past their common time. */
    private static Flow atSameTime(
            Join plan,
            Expression leftTime,
            Expression rightTime,
            Flow left,
            Flow right,
            Set<Column> needed,
            List<Column> originals) {
        Flow timedLeft = withColumn(left, leftTime);
        Flow timedRight = withColumn(right, rightTime);
        JoinTiming.Interval together = new JoinTiming.Interval(
                timedLeft.columns().getLast(), timedRight.columns().getLast(), TimeRole.Time.EVENT, 0, 0);
        return interval(plan, together, timedLeft, timedRight, needed, originals);
    }

    private static Flow withColumn(Flow input, Expression value) {
        List<Expression> values = new ArrayList<>(input.columns());
        values.add(value);
        return input.project(values, Operands.concat(input.columns(), List.of(Column.fresh("time", value))));
    }

    private static Flow window(
            Join plan, JoinTiming.SameWindow same, Flow left, Flow right, Set<Column> needed, List<Column> originals) {
        JoinSteps steps = new JoinSteps(plan, left, right);
        int endKey = steps.key(same.leftEnd(), same.rightEnd());
        JoinSteps.Sides sides = steps.sides(needed, originals);
        return sides.byKey(
                "window-join",
                new WindowJoin(sides.spec(), endKey, same.left().windows().clock()));
    }
}
