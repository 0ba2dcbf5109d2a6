package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.catalog.Table;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan as a value that equals that of another plan which differs only in its columns' ids and names. It walks the
 * records by reflection, so that no part of a node can be forgotten.
 */
public final class PlanMeaning {
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> accessors = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(accessor -> accessor.setAccessible(true));
            return accessors;
        }
    };

    private final Map<Column, Integer> numbers = new HashMap<>();

    private PlanMeaning() {}

    public static Object of(Plan plan) {
        return Objects.requireNonNull(new PlanMeaning().valueOf(plan));
    }

    private @Nullable Object valueOf(@Nullable Object part) {
        return switch (part) {
            case Column column -> List.of(numbers.computeIfAbsent(column, first -> numbers.size()), column.type());
            case Table table -> table.identity();
            case Literal literal -> literal;
            case Kernel kernel -> kernel;
            case List<?> list -> list.stream().map(this::valueOf).toList();
            case Record record -> partsOf(record);
            case null, default -> part;
        };
    }

    private Object partsOf(Record record) {
        List<@Nullable Object> parts = new ArrayList<>(List.of(record.getClass()));
        for (Method accessor : ACCESSORS.get(record.getClass())) {
            try {
                parts.add(valueOf(accessor.invoke(record)));
            } catch (ReflectiveOperationException impossible) {
                throw new LinkageError(accessor.toString(), impossible);
            }
        }
        return parts;
    }
}
