package dev.mullion.session.trigger;

import dev.mullion.engine.sink.WriteId;
import dev.mullion.planner.catalog.Table;
import dev.mullion.streaming.Trigger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code writeStream} has collected.
 *
 * @param sink takes the rows of each trigger, with the query's id and the trigger's number
 */
public record QuerySpec(@Nullable String name, TriggerPlan plan, Trigger trigger, BiConsumer<Table, WriteId> sink) {}
