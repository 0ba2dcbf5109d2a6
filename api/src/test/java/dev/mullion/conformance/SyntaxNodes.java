package dev.mullion.conformance;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Lists the records of a syntax tree. */
final class SyntaxNodes {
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
            for (RecordComponent part : node.getClass().getRecordComponents()) {
                try {
                    collect(part.getAccessor().invoke(node), all);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(part.toString(), e);
                }
            }
        }
    }
}
