package dev.mullion.conformance;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lists the records of a syntax tree. */
final class SyntaxNodes {
    /** Reflection makes them anew each time. */
    private static final Map<Class<?>, RecordComponent[]> PARTS = new ConcurrentHashMap<>();

    private SyntaxNodes() {}

    static <T> List<T> of(Object tree, Class<T> kind) {
        List<Object> all = new ArrayList<>();
        collect(tree, all);
        return all.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static void collect(Object node, List<Object> all) {
        if (node instanceof Collection<?> items) {
            items.forEach(item -> collect(item, all));
        } else if (node instanceof Record && node.getClass().getPackageName().endsWith(".syntax")) {
            all.add(node);
            for (RecordComponent part : PARTS.computeIfAbsent(node.getClass(), Class::getRecordComponents)) {
                try {
                    collect(part.getAccessor().invoke(node), all);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(part.toString(), e);
                }
            }
        }
    }
}
