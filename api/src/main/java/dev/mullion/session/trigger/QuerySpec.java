package dev.mullion.session.trigger;

import dev.mullion.planner.catalog.Table;
import dev.mullion.streaming.Trigger;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code writeStream} has collected.
 *
 * @param sink takes the rows of each trigger, and its number
 */
public record QuerySpec(@Nullable String name, TriggerPlan plan, Trigger trigger, ObjLongConsumer<Table> sink) {}
